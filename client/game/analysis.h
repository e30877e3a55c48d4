// What the daemon said of one position: a plain value that has been checked like a Snapshot. A
// verdict is a proof, and a chance without a verdict is an estimate.
#pragma once

#include "game/snapshot.h"

// Numbered as in tictactoe.proto, which explains them and the fields below.
typedef enum { VERDICT_UNKNOWN, VERDICT_WIN, VERDICT_DRAW, VERDICT_LOSS } Verdict;

enum { NO_CHANCE_KNOWN = -1, CHANCE_LOST = 0, CHANCE_EVEN = 50, CHANCE_WON = 100 };

typedef struct {
    Verdict verdict; // for the side that plays the cell
    uint16_t plies;  // until a win or a loss, this move counted
    bool is_choice;  // the cell is empty
} MoveValue;

typedef struct {
    bool known; // false until the daemon has answered
    Verdict verdict;
    int chance; // an older daemon has none without a verdict
    int best;
    CellList line; // empty from an older daemon
    MoveValue cells[WIRE_MAX_CELLS];
} Analysis;

// What is worth showing on an empty cell.
typedef enum {
    MARKER_NONE,
    MARKER_WINS,
    MARKER_DRAWS,
    MARKER_LOSES,
    MARKER_SAVES, // one of the few that may not lose
} CellMarker;

// Among few choices, every verdict. Among many, only a few that differ from the rest.
void analysis_markers(const Analysis *analysis, CellMarker markers[static WIRE_MAX_CELLS]);
CellList analysis_cells_with(const Analysis *analysis, CellMarker marker);
