// Lays out and draws a board. A small one has marks in boxes, and a large one stones where its
// lines cross. A page says what to show with a Picture. All of these are plain values.
#pragma once

#include "game/analysis.h"
#include "screen/canvas/theme.h"
#include "screen/geometry.h"
#include "text/phrase.h"

enum { MAX_CANDIDATES = 3 };

// What a board shows, whichever page it is on and however large it is drawn.
typedef struct {
    Mark cells[WIRE_MAX_CELLS];
    CellMarker signs[WIRE_MAX_CELLS];
    int numbers[WIRE_MAX_CELLS]; // move numbers, from 1; else 0
    bool imagined;               // the numbered moves were not played
    CellList winning;
    CellList lit;        // the cells of a reason, such as a fork's two threats; empty ones too
    CellList candidates; // empty cells, best first; the first MAX_CANDIDATES show as A, B and C
    int last_move;
    int outlined;     // the cursor, or the move under discussion
    Mark outlined_by; // whose colour the outline has
    int recommended;
    bool is_hint;     // the recommended cell is a hint, and not the better move of a review
    bool takes_moves; // so 3x3 shows its digits
} Picture;

Picture picture_blank(void);

// Numbers the first `count` of `moves`, which are on the picture already.
void picture_number(Picture *picture, const CellList *moves, int count);

// The letter of a candidate move, or NULL if `cell` is none.
const char *picture_candidate(const Picture *picture, int cell);

// Adds the moves of `line`, of which `first` makes the first. They alone are then numbered.
void picture_imagine(Picture *picture, const CellList *line, Mark first);

typedef struct {
    int columns;
    int rows;
    int scale;       // 0 is the largest
    bool boxed;      // marks stand in boxes; otherwise stones lie where lines cross
    Point step;      // from one cell to the next
    int label_width; // of the row numbers, left of the grid; the letters take the row above it
    Rect grid;       // the caller moves it into place, and sets the rest
    bool flipped;    // row 1 is at the bottom
    bool faded;      // canvas_fade will follow, so do without colours and reverse video
} BoardLayout;

BoardLayout board_layout_largest(int columns, int rows);

// Takes the next smaller size. Returns false if there is none.
bool board_layout_shrink(BoardLayout *board);

// The inside of a cell, and the character in the middle of that.
Rect board_layout_cell(const BoardLayout *board, int cell);
Point board_layout_centre(const BoardLayout *board, int cell);

// Where a click means that cell.
Rect board_layout_target(const BoardLayout *board, int cell);

// Draws the grid and its coordinates.
void board_draw(const Picture *picture, const BoardLayout *board);

// Draws a side as this board shows it: its letter, after its stone if it has one. Returns the
// columns used, which are board_side_width's.
int board_draw_side(const BoardLayout *board, Point at, Mark side);
int board_side_width(const BoardLayout *board);

// For text and graphs about a side. Black and white stones have no colour to lend.
Style board_side_style(const BoardLayout *board, Mark side);

// What the markers on this board mean, for the help.
Phrase board_legend(const BoardLayout *board);
