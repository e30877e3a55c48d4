#include "chance.h"

#include "analysis.h"
#include "evaluation.h"

// The mean result in self-play of a side with each score, in steps from 0, smoothed.
static const int CHANCES[CHANCE_STEPS] = {50, 55, 64, 71, 80, 87, 90, 92, 93, 94};

enum { LAST_STEP = CHANCE_STEPS - 1 };

static int chance_of_lead(int score)
{
    if (score_is_win(score))
        return CHANCE_WON - 1;
    int step = score / SCORE_STEP;
    if (step >= LAST_STEP)
        return CHANCES[LAST_STEP];
    return CHANCES[step] + (CHANCES[step + 1] - CHANCES[step]) * (score % SCORE_STEP) / SCORE_STEP;
}

int chance_of_score(int score)
{
    return score < 0 ? CHANCE_WON - chance_of_lead(-score) : chance_of_lead(score);
}
