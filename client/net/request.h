// A request as a plain value, which can be kept and sent again after the link drops. It borrows
// what it points to.
#pragma once

#include "frame.h"
#include "game/analysis.h"
#include "game/snapshot.h"
#include "wire.h"

typedef Ttt__V1__Request__KindCase RequestKind;

// Each kind uses the fields that tictactoe.proto gives it.
typedef struct {
    uint32_t id; // 0: there is no request
    RequestKind kind;
    uint64_t game_id; // in ListGames, the one to list after
    uint32_t instance;
    uint32_t revision;
    uint32_t round;
    int cell;
    int ply;
    bool is_review;
    const Analysis *sequel; // or NULL
    Rules rules;            // of a record, like the next
    const CellList *moves;  // NULL: an Analyze is about the followed game
    bool waiting_only;
    int offset;
    int limit; // not 0: the list is in the lobby's order
    Code code;
    const Setup *setup;
    const char *name; // in SpeakFor, the address
    uint8_t *token;
} Request;

// A request about the followed game, as the player sees it.
Request request_about(const Snapshot *game, RequestKind kind);

// False when out of memory.
bool request_encode(const Request *request, FrameQueue *queue);
