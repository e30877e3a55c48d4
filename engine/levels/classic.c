#include "classic.h"

enum {
    OPEN_LINE = 1,
    STARTED_LINE = 2,
    ROUND_WON = 2,

    // On other boards each mark in a window multiplies its value by GROWTH, so that one long line
    // outweighs several short ones. Building a line scores a little more than blocking one.
    GROWTH = 6,
    BUILDING = 5,
    BLOCKING = 4,
};

static const int LINES_3X3[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                    {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};

int classic_evaluate(const Board *board, Mark side)
{
    Mark opponent = mark_opponent(side);
    int value = 0;
    for (int line = 0; line < 8; line++) {
        int marks[MARK_O + 1] = {0};
        for (int i = 0; i < 3; i++)
            marks[board->cells[LINES_3X3[line][i]]]++;
        if (marks[opponent] == 0)
            value += marks[side] > 0 ? STARTED_LINE : OPEN_LINE;
    }
    if (board->winner == side)
        value += ROUND_WON;
    if (board->winner == opponent)
        value -= ROUND_WON;
    return value;
}

// What the window from `first` is worth to `mark`, if it can still fill it.
static int64_t window_value(const Board *board, int first, int direction, Mark mark, int64_t value)
{
    int gaps = board_window_gaps(board, first, direction, mark);
    for (int i = gaps; i < board->rules.in_a_row; i++)
        value *= GROWTH;
    return gaps == NO_WINDOW ? 0 : value;
}

int64_t classic_move_value(const Board *board, int cell)
{
    if (rules_are_3x3(board->rules)) {
        Board after = *board;
        board_play(&after, cell);
        return classic_evaluate(&after, board_turn(board));
    }
    Mark own = board_turn(board);
    int64_t value = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        for (int start = 1 - board->rules.in_a_row; start <= 0; start++) {
            int first = rules_step(board->rules, cell, direction, start);
            value += window_value(board, first, direction, own, BUILDING) +
                     window_value(board, first, direction, mark_opponent(own), BLOCKING);
        }
    }
    return value;
}

void classic_keep_best(const Board *board, CellList *moves)
{
    int candidates = moves->count;
    int64_t best = INT64_MIN;
    for (int i = 0; i < candidates; i++) {
        int cell = moves->cells[i];
        int64_t value = classic_move_value(board, cell);
        if (value > best) {
            best = value;
            moves->count = 0;
        }
        if (value == best)
            cell_list_add(moves, cell);
    }
}
