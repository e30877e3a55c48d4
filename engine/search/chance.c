#include "chance.h"

#include "analysis.h"

#include <stdlib.h>

enum { SCORE_STEP = 100 };

// By score, in steps from 0: a logistic curve, fitted to the results of games against itself.
static const int CHANCES[] = {50, 64, 76, 85, 91, 95, 97, 98, 99};

enum { LAST_STEP = sizeof CHANCES / sizeof *CHANCES - 1 };

int chance_of_score(int score)
{
    int step = abs(score) / SCORE_STEP;
    int chance = CHANCES[step < LAST_STEP ? step : LAST_STEP];
    if (step < LAST_STEP)
        chance += (CHANCES[step + 1] - chance) * (abs(score) % SCORE_STEP) / SCORE_STEP;
    return score < 0 ? CHANCE_WON - chance : chance;
}
