// Where things go: the largest board that fits, with the panel to its right, the title above and
// the notice and keys below, all in the middle of the screen. Arithmetic only.
#pragma once

#include "screen/board.h"

typedef struct {
    Rect title;
    Rect body; // the board and the panel together
    BoardLayout board;
    Rect panel;
    Rect notice;
    Rect keys;
} Layout;

// The smallest screen that fits such a board.
Rect layout_minimum(int columns, int rows);

// Returns false if `screen` is smaller than that.
bool layout_compute(Layout *layout, Rect screen, int columns, int rows);
