#include "evaluation.h"

int evaluate(Position *position)
{
    Row outlook = position_outlook(position);
    int score =
        network_worth(&position->network, &position->totals.features, &outlook, position->side);
    if (score > SCORE_BEST_GUESS)
        return SCORE_BEST_GUESS;
    return score < -SCORE_BEST_GUESS ? -SCORE_BEST_GUESS : score;
}
