#include "screen/board/board_layout.h"

#include "bounds.h"
#include "text.h"

enum { LONGEST_BOXED_SIDE = 6 };

// Largest first. Characters are about twice as high as wide, so these cells look square.
static const struct {
    Point step;
    bool boxed;
    int longest_side;
} SCALES[] = {
    {{17, 8}, true, LONGEST_BOXED_SIDE}, {{13, 6}, true, LONGEST_BOXED_SIDE},
    {{9, 4}, true, LONGEST_BOXED_SIDE},  {{7, 3}, true, LONGEST_BOXED_SIDE},
    {{4, 2}, true, WIRE_MIN_SIDE},       {{6, 3}, false, WIRE_MAX_SIDE},
    {{4, 2}, false, WIRE_MAX_SIDE},      {{2, 1}, false, WIRE_MAX_SIDE},
};

// The rows between two cells. Stones need one only to give a cell a middle row.
static int gap_rows(const BoardLayout *board)
{
    return board->boxed || board->step.y % 2 == 0;
}

// Takes the largest scale that suits the board and is narrower than `step`.
static bool scale_below(BoardLayout *board, int step)
{
    for (size_t i = 0; i < COUNT_OF(SCALES); i++) {
        if (SCALES[i].step.x >= step ||
            larger(board->columns, board->rows) > SCALES[i].longest_side)
            continue;
        board->step = SCALES[i].step;
        board->boxed = SCALES[i].boxed;
        board->grid.width = board->columns * board->step.x + 1;
        board->grid.height = board->rows * board->step.y + gap_rows(board);
        return true;
    }
    return false;
}

BoardLayout board_layout_largest(int columns, int rows)
{
    BoardLayout board = {.columns = columns, .rows = rows};
    scale_below(&board, SCALES[0].step.x + 1);
    return board;
}

bool board_layout_shrink(BoardLayout *board)
{
    return scale_below(board, board->step.x);
}

Rect board_layout_cell(const BoardLayout *board, int cell)
{
    int row = cell / board->columns;
    if (board->flipped)
        row = board->rows - 1 - row;
    return (Rect){.x = board->grid.x + cell % board->columns * board->step.x + 1,
                  .y = board->grid.y + row * board->step.y + gap_rows(board),
                  .width = board->step.x - 1,
                  .height = board->step.y - gap_rows(board)};
}

Point board_layout_centre(const BoardLayout *board, int cell)
{
    Rect room = board_layout_cell(board, cell);
    return (Point){room.x + (room.width - 1) / 2, room.y + room.height / 2};
}

Rect board_layout_target(const BoardLayout *board, int cell)
{
    Rect room = board_layout_cell(board, cell);
    if (board->boxed)
        return room;
    // Between stones no place is dead. A stone reaches into the gap above it.
    return (Rect){room.x, room.y - gap_rows(board), board->step.x, board->step.y};
}
