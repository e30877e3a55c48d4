// What a board shows (Picture), and its size and place on the screen (BoardLayout). Both are plain
// values, which a page fills in for board_draw.
#pragma once

#include "screen/geometry.h"
#include "study/analysis.h"

// What a board shows, whichever page it is on and however large it is drawn.
typedef struct {
    Mark cells[WIRE_MAX_CELLS];
    CellMarker markers[WIRE_MAX_CELLS];
    int numbers[WIRE_MAX_CELLS]; // move numbers, from 1; else 0
    int last_number;
    char letters[WIRE_MAX_CELLS][2]; // of the candidate moves; else empty
    CellList winning;
    CellList forbidden;
    CellList lit; // the cells of a reason, such as a fork's two threats; empty ones too
    int last_move;
    int outlined;     // the cursor, or the move under discussion
    Mark outlined_by; // whose colour the outline has
    int recommended;
    bool is_hint;     // the recommended cell is a hint, and not the better move of a review
    bool takes_moves; // so 3x3 shows its digits
} Picture;

#define BLANK_PICTURE ((Picture){.last_move = NO_CELL, .outlined = NO_CELL, .recommended = NO_CELL})

// The first `count` of a round's moves.
void picture_play(Picture *picture, const CellList *moves, int count);

typedef struct {
    int columns;
    int rows;
    int scale;       // 0 is the largest
    bool boxed;      // marks stand in boxes; otherwise stones lie where lines cross
    Point step;      // from one cell to the next
    int label_width; // of the row numbers, left of the grid, and the letters are above it; 0:
                     // neither
    Rect grid;       // the caller moves it into place, and sets the rest
    bool flipped;    // row 1 is at the bottom
    bool faded;      // canvas_fade will follow, so do without colours and reverse video
} BoardLayout;

BoardLayout board_layout_largest(int columns, int rows);

// Takes the next smaller size. Returns false if there is none.
bool board_layout_shrink(BoardLayout *board);

// Numbers on stones must not touch. This adds a column to each cell for their second digit, if
// there is that much room at the left. Otherwise only the last ten moves show, by their last digit.
enum { LAST_DIGITS = 10 };
bool board_layout_widen(BoardLayout *board);

// The inside of a cell, and the character in the middle of that.
Rect board_layout_cell(const BoardLayout *board, int cell);
Point board_layout_centre(const BoardLayout *board, int cell);
