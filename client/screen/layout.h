// Where things go, in the middle of the screen. Arithmetic only.
//
// The board is the largest that fits with the panel beside it or, in a tall window, below it.
// Failing both, the panel beside it is narrow.
//
//   title              title
//   board  panel       board
//   status             status
//   keys               panel
//                      keys, if there is a row for them
#pragma once

#include "screen/board.h"

typedef enum {
    PANEL_USUAL,
    PANEL_WIDE,  // it grows with the window
    PANEL_FIRST, // it is never narrow or below, and may cover part of the board instead
} PanelFit;

typedef struct {
    Rect title;
    BoardLayout board;
    Rect panel;
    bool is_stacked;
    Rect status;
    Rect keys; // may have no rows
} Layout;

// The smallest screen that fits such a board with the panel beside it.
Rect layout_minimum(Rules rules);

// Returns false if the board does not fit at all.
bool layout_compute(Layout *layout, Rect screen, Rules rules, PanelFit fit);
