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

Choice choice_given_answer(int cell, Choice answer)
{
    if (answer.verdict == VERDICT_UNKNOWN || answer.verdict == VERDICT_DRAW)
        return (Choice){cell, answer.verdict, 0};
    Verdict verdict = answer.verdict == VERDICT_WIN ? VERDICT_LOSS : VERDICT_WIN;
    return (Choice){cell, verdict, answer.plies + 1};
}

int verdict_chance(Verdict verdict)
{
    static const int CHANCES[] = {[VERDICT_UNKNOWN] = NO_CHANCE_KNOWN,
                                  [VERDICT_WIN] = CHANCE_WON,
                                  [VERDICT_DRAW] = CHANCE_EVEN,
                                  [VERDICT_LOSS] = CHANCE_LOST};
    return CHANCES[verdict];
}

void analysis_add(Analysis *analysis, Choice choice)
{
    assert(analysis->count < BOARD_MAX_CELLS);
    int slot = analysis->count++;
    for (; slot > 0 && choice_rank(analysis->choices[slot - 1]) < choice_rank(choice); slot--)
        analysis->choices[slot] = analysis->choices[slot - 1];
    analysis->choices[slot] = choice;
    analysis->chances[choice.cell] = (int16_t)verdict_chance(choice.verdict);
}
