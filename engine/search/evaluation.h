// The static evaluation, and the scale of the search's scores. It keeps no state.
#pragma once

#include "position.h"

// For the side to move. A win with move n of the game scores SCORE_WIN - n.
enum {
    SCORE_DRAW = 0,
    SCORE_MAX_EVALUATION = 10000, // no evaluation goes beyond it
    SCORE_WIN = 30000,
};

int evaluate(Position *position);

// Writes a priority for each of `cells`, which must be empty: the policy's logit for a move there.
void evaluate_moves(Position *position, const CellList *cells, int *priorities);

static inline bool score_is_win(int score)
{
    return score > SCORE_MAX_EVALUATION;
}

static inline bool score_is_loss(int score)
{
    return score < -SCORE_MAX_EVALUATION;
}
