#include "analysis.h"

#include <assert.h>

int choice_rank(Choice choice)
{
    const int decisive = 2 * BOARD_MAX_CELLS;
    switch (choice.verdict) {
    case VERDICT_WIN:
        return decisive - choice.plies;
    case VERDICT_LOSS:
        return choice.plies - decisive;
    case VERDICT_DRAW:
        return 1;
    default:
        return 0;
    }
}

void analysis_add(Analysis *analysis, Choice choice)
{
    assert(analysis->count < BOARD_MAX_CELLS);
    int slot = analysis->count++;
    for (; slot > 0 && choice_rank(analysis->choices[slot - 1]) < choice_rank(choice); slot--)
        analysis->choices[slot] = analysis->choices[slot - 1];
    analysis->choices[slot] = choice;
}
