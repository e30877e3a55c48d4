// Helps to fill in a request's message, for link_call.
#pragma once

#include "game/snapshot.h"
#include "wire.h"

typedef Ttt__V1__Request__KindCase RequestKind;

// A pointer to a request's message, as in MESSAGE(Move, move, .cell = 4). It lasts to the end of
// the block.
#define MESSAGE(Type, name, ...) \
    (&(Ttt__V1__##Type){.base.descriptor = &ttt__v1__##name##__descriptor, __VA_ARGS__})
#define EMPTY_MESSAGE(Type, name) MESSAGE(Type, name, .base.n_unknown_fields = 0)

// The request that carries `message`, which it borrows.
WireRequest request_wrap(uint32_t id, const void *message);

WireRules request_rules(Rules rules);

// These two fill the caller's `buffer`, and return a pointer into it.

typedef struct {
    uint32_t items[WIRE_MAX_CELLS];
} WireCells;

typedef struct {
    WireReplay message;
    WireRules rules;
    WireCells moves;
} ReplayBuffer;

uint32_t *request_cells(WireCells *buffer, const CellList *cells);
WireReplay *request_replay(ReplayBuffer *buffer, Rules rules, const CellList *moves,
                           int set_up_count);
