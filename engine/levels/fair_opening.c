#include "fair_opening.h"

#include "fair_opening_table.h"
#include "random.h"

// The eight symmetries of a square are the combinations of these.
enum { MIRROR_COLUMNS = 1, MIRROR_ROWS = 2, TRANSPOSE = 4, SYMMETRY_COUNT = 8 };

static int transform(int cell, int symmetry)
{
    int column = cell % FAIR_SIDE;
    int row = cell / FAIR_SIDE;
    if (symmetry & MIRROR_COLUMNS)
        column = FAIR_SIDE - 1 - column;
    if (symmetry & MIRROR_ROWS)
        row = FAIR_SIDE - 1 - row;
    return symmetry & TRANSPOSE ? column * FAIR_SIDE + row : row * FAIR_SIDE + column;
}

bool fair_opening(Rules rules, uint64_t seed, Board *board)
{
    if (rules.width != FAIR_SIDE || rules.height != FAIR_SIDE || rules.in_a_row != FAIR_IN_A_ROW)
        return false;
    Random random = {seed};
    int rule = rules.renju ? FAIR_RENJU : rules.exact ? FAIR_EXACT : FAIR_FREESTYLE;
    const FairOpening *opening = &FAIR_OPENINGS[rule][random_below(&random, FAIR_OPENING_COUNT)];
    int symmetry = random_below(&random, SYMMETRY_COUNT);
    board_init(board, rules);
    for (int i = 0; i < opening->count; i++)
        board_play(board, transform(opening->cells[i], symmetry));
    return true;
}
