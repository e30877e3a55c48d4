#include "evaluation.h"

#include "weights.h"

enum { WORTH_PER_POINT = 4 };

static int worth_of(const Position *position, int side, Role role)
{
    int worth = position->totals.worth[side][role];
    for (int threat = THREAT_NONE + 1; threat < THREAT_FIVE; threat++) {
        int count = position_count(position, side, (Threat)threat);
        worth += THREAT_WORTH[role][threat][count < THREATS_COUNTED ? count : THREATS_COUNTED];
    }
    return worth;
}

int evaluate(const Position *position)
{
    int worth = TURN_WORTH + worth_of(position, position->side, ROLE_MOVER) -
                worth_of(position, !position->side, ROLE_WAITER);
    int score = worth / WORTH_PER_POINT;
    if (score > SCORE_BEST_GUESS)
        return SCORE_BEST_GUESS;
    return score < -SCORE_BEST_GUESS ? -SCORE_BEST_GUESS : score;
}
