// The sizes at which a board can be drawn, and where its cells then lie. Arithmetic only.
#pragma once

#include "screen/geometry.h"

enum { ROW_LABEL_WIDTH = 3 };

typedef struct {
    int columns;
    int rows;
    bool boxed;   // marks stand in boxes; otherwise stones lie where lines cross
    bool flipped; // row 1 is at the bottom
    Rect grid;    // without the coordinates, which lie above and to the left
    Point step;   // from one cell to the next
} BoardLayout;

// Its grid lies at the origin, for the caller to move.
BoardLayout board_layout_largest(int columns, int rows);

// Takes the next smaller size. Returns false if there is none.
bool board_layout_shrink(BoardLayout *board);

// The inside of a cell, and the character in the middle of that.
Rect board_layout_cell(const BoardLayout *board, int cell);
Point board_layout_centre(const BoardLayout *board, int cell);

// Where a click means that cell.
Rect board_layout_target(const BoardLayout *board, int cell);
