#include "evaluation.h"

int evaluate(Position *position)
{
    Row hidden = position_hidden_layer(position);
    int score =
        network_value(&position->network, &position->totals.features, &hidden, position->side);
    if (score > SCORE_MAX_EVALUATION)
        return SCORE_MAX_EVALUATION;
    return score < -SCORE_MAX_EVALUATION ? -SCORE_MAX_EVALUATION : score;
}
