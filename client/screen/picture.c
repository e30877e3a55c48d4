#include "screen/picture.h"

#include "bounds.h"
#include "text.h"
#include "words/game.h"

// Largest first. Characters are about twice as high as wide, so these cells look square.
static const struct {
    Point step;
    bool boxed;
    int longest_side;
    int label_width;
} SCALES[] = {
    {{17, 8}, true, LONGEST_BOXED_SIDE, 3}, {{13, 6}, true, LONGEST_BOXED_SIDE, 3},
    {{9, 4}, true, LONGEST_BOXED_SIDE, 3},  {{7, 3}, true, LONGEST_BOXED_SIDE, 3},
    {{4, 2}, true, WIRE_MIN_SIDE, 3},       {{2, 1}, false, WIRE_MAX_SIDE, 3},
    {{2, 1}, false, WIRE_MAX_SIDE, 2},
};

void picture_play(Picture *picture, const CellList *moves, int count)
{
    for (int ply = 0; ply < count; ply++) {
        picture->last_move = moves->items[ply];
        picture->cells[picture->last_move] = mark_of_ply(ply);
    }
}

bool board_layout_shrink(BoardLayout *board)
{
    for (int i = board->scale + 1; i < (int)COUNT_OF(SCALES); i++) {
        if (larger(board->columns, board->rows) > SCALES[i].longest_side)
            continue;
        board->scale = i;
        board->step = SCALES[i].step;
        board->boxed = SCALES[i].boxed;
        board->label_width = SCALES[i].label_width;
        board->grid.width = board->columns * board->step.x + 1;
        board->grid.height = board->rows * board->step.y + board->boxed;
        return true;
    }
    return false;
}

BoardLayout board_layout_largest(int columns, int rows)
{
    BoardLayout board = {.columns = columns, .rows = rows, .scale = -1};
    board_layout_shrink(&board);
    return board;
}

bool board_layout_widen(BoardLayout *board)
{
    if (board->grid.x - board->label_width < board->columns)
        return false;
    board->step.x++;
    board->grid.x -= board->columns;
    board->grid.width += board->columns;
    return true;
}

Rect board_layout_cell(const BoardLayout *board, int cell)
{
    int row = cell / board->columns;
    if (board->flipped)
        row = board->rows - 1 - row;
    return (Rect){.x = board->grid.x + cell % board->columns * board->step.x + 1,
                  .y = board->grid.y + row * board->step.y + board->boxed,
                  .width = board->step.x - 1,
                  .height = board->step.y - board->boxed};
}

Point board_layout_centre(const BoardLayout *board, int cell)
{
    Rect room = board_layout_cell(board, cell);
    return (Point){room.x + (room.width - 1) / 2, room.y + room.height / 2};
}
