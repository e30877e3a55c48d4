#include "evaluation.h"

#include "fouls.h"
#include "inference.h"

// The network learnt games without fouls. Under renju, self-play shows it to overrate Black by this.
enum { COST_OF_FOULS = 150 };

static const Inference PORTABLE_INFERENCE = {infer_value, infer_policy};

static const Inference *inference_for(const Position *position)
{
    return position->uses_avx2 ? &AVX2_INFERENCE : &PORTABLE_INFERENCE;
}

int evaluate(Position *position)
{
    int score = inference_for(position)->value(position);
    if (position->rules.renju)
        score += position->side == BLACK ? -COST_OF_FOULS : COST_OF_FOULS;
    if (score > SCORE_MAX_EVALUATION)
        return SCORE_MAX_EVALUATION;
    return score < -SCORE_MAX_EVALUATION ? -SCORE_MAX_EVALUATION : score;
}

void evaluate_moves(Position *position, const CellList *cells, int *priorities)
{
    inference_for(position)->policy(position, cells, priorities);
}
