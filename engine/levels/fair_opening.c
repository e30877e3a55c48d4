#include "fair_opening.h"

#include "fair_opening_table.h"
#include "random.h"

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
        board_play(board, rules_image(rules, opening->cells[i], symmetry));
    return true;
}
