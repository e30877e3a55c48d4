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
    PANEL_FIXED, // it lies beside the board, in the same place whichever board that is
} PanelFit;

typedef struct {
    Rect title;
    BoardLayout board;
    bool is_sample; // the board itself does not fit beside a fixed panel, and a smaller one does
    Rect panel;
    int most_button_rows; // in the panel
    bool is_stacked;
    Rect status;
    Rect keys; // may have no rows
} Layout;

// The smallest screen that fits such a board with the panel beside it.
Rect layout_minimum(Rules rules);

// Returns false if the page does not fit.
bool layout_compute(Layout *layout, Rect screen, Rules rules, PanelFit fit);
