// A request as a plain value, which can be kept and sent again after the link drops. It borrows
// what it points to.
#pragma once

#include "frame.h"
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

// These two fill the caller's `room`, and return a pointer into it.

typedef struct {
    uint32_t items[WIRE_MAX_CELLS];
} WireCells;

typedef struct {
    WireReplay message;
    WireRules rules;
    WireCells moves;
} ReplayRoom;

uint32_t *request_cells(WireCells *room, const CellList *cells);
WireReplay *request_replay(ReplayRoom *room, Rules rules, const CellList *moves);

// Each kind uses the fields that tictactoe.proto gives it.
typedef struct {
    uint32_t id; // 0: there is no request
    RequestKind kind;
    uint64_t game_id; // in ListGames, the one to list after
    uint32_t instance;
    uint32_t revision;
    uint32_t round;
    int cell;
    Offer offer;
    Ttt__V1__Offer__Action answer;
    bool waiting_only;
    bool private_only;
    int offset;
    int limit; // not 0: the list is in the lobby's order
    Code code;
    const Setup *setup;
    const char *name; // in SpeakFor, the address
    uint8_t *token;
} Request;

// False when out of memory.
bool request_encode(const Request *request, FrameQueue *queue);
