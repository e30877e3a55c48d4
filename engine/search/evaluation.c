#include "evaluation.h"

#include "analysis.h"
#include "fouls.h"
#include "inference.h"

// The network learnt games without fouls. Under renju, self-play shows it to overrate Black by
// this.
enum { COST_OF_FOULS = 150 };

static const Inference PORTABLE_INFERENCE = {infer_value, infer_policy};

static const Inference *inference_for(const Position *position)
{
    return position->uses_avx2 ? &AVX2_INFERENCE : &PORTABLE_INFERENCE;
}

void evaluation_init(Position *position)
{
    position->uses_avx2 = processor_has_avx2();
    pattern_table_fill(&position->pattern_table);
    network_init(&position->network, &position->pattern_table, WEIGHTS);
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

// The mean result in self-play of a side with each score, in steps from 0, smoothed.
static const int CHANCES[CHANCE_STEPS] = {50, 55, 64, 71, 80, 87, 90, 92, 93, 94};

static int chance_of_lead(int score)
{
    if (score_is_win(score))
        return CHANCE_WON - 1;
    int step = score / SCORE_STEP;
    if (step >= CHANCE_STEPS - 1)
        return CHANCES[CHANCE_STEPS - 1];
    return CHANCES[step] + (CHANCES[step + 1] - CHANCES[step]) * (score % SCORE_STEP) / SCORE_STEP;
}

int chance_of_score(int score)
{
    return score < 0 ? CHANCE_WON - chance_of_lead(-score) : chance_of_lead(score);
}
