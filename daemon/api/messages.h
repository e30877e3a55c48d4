// Turns the daemon's own types into the protocol's messages.
// A view holds the storage that its message points to, and borrows names from the room: do not
// copy it, and send it before the room changes.
#pragma once

#include "analysis.h"
#include "room.h"
#include "wire.h"

typedef struct {
    WireGame game;
    WireRules rules;
    WireClock clock;
    WirePlayer players[SEAT_COUNT];
    uint32_t winning_cells[DIRECTION_COUNT * BOARD_MAX_SIDE];
} SummaryView;

typedef struct {
    SummaryView summary;
    Ttt__V1__Mark cells[BOARD_MAX_CELLS];
    uint32_t moves[BOARD_MAX_CELLS];
} GameView;

typedef struct {
    WireAnalysis analysis;
    WireChoice choices[BOARD_MAX_CELLS];
    WireChoice *pointers[BOARD_MAX_CELLS];
    uint32_t line[BOARD_MAX_CELLS];
} AnalysisView;

// The game as `seat` sees it; a summary has no cells and moves.
WireGame *view_summary(SummaryView *view, const Room *room, Seat seat, const GameTime *time);
WireGame *view_game(GameView *view, const Room *room, Seat seat, const GameTime *time);

// A position that is no game's.
WireGame *view_board(GameView *view, const Board *board);

// The caller says which position it is.
WireAnalysis *view_analysis(AnalysisView *view, const Analysis *analysis);

WireError view_error(Refusal refusal);
