// Converts the daemon's types to the protocol's messages. A returned message points into the
// caller's buffer and into the room: do not copy the buffer, and send it before the room changes.
#pragma once

#include "room.h"
#include "wire.h"

typedef struct {
    WireGame game;
    WireRules rules;
    WireClock clock;
    WirePlayer players[SEAT_COUNT];
    uint32_t winning_cells[DIRECTION_COUNT * BOARD_MAX_SIDE];
} SummaryBuffer;

typedef struct {
    SummaryBuffer summary;
    Ttt__V1__Mark cells[BOARD_MAX_CELLS];
    uint32_t moves[BOARD_MAX_CELLS];
    uint32_t forbidden[RENJU_CELLS];
} GameBuffer;

// Each points a repeated field at `storage`, and returns its length.
size_t build_cells(uint32_t **field, uint32_t *storage, const uint16_t *cells, int count);
size_t build_forbidden(uint32_t **field, uint32_t storage[static RENJU_CELLS], const Board *board);

WireRules *build_rules(WireRules *message, Rules rules);

// The game as `seat` sees it; a summary has no cells and moves.
WireGame *build_summary(SummaryBuffer *buffer, const Room *room, Seat seat, const GameTime *time);
WireGame *build_game(GameBuffer *buffer, const Room *room, Seat seat, const GameTime *time);

// A position that belongs to no game.
WireGame *build_board(GameBuffer *buffer, const Board *board);

WireError build_error(Refusal refusal);
