// The static evaluation, the scale of the search's scores, and their meaning as a chance. It keeps
// no state.
#pragma once

#include "position.h"

// For the side to move. A win with move n of the game scores SCORE_WIN - n.
enum {
    SCORE_DRAW = 0,
    SCORE_MAX_EVALUATION = 10000, // no evaluation goes beyond it
    SCORE_WIN = 30000,
};

// Fills the tables of a zeroed position.
void evaluation_init(Position *position);

int evaluate(Position *position);

// Writes a priority for each of `cells`, which must be empty: the policy's logit for a move there.
void evaluate_moves(Position *position, const CellList *cells, int *priorities);

// The table of chances has CHANCE_STEPS scores, SCORE_STEP apart.
enum { CHANCE_STEPS = 10, SCORE_STEP = 100 };

// The chance, as analysis.h defines it, of a side to move with this score. From 1 to 99: even a
// win that the main search has found is no proof.
int chance_of_score(int score);

static inline bool score_is_win(int score)
{
    return score > SCORE_MAX_EVALUATION;
}

static inline bool score_is_loss(int score)
{
    return score < -SCORE_MAX_EVALUATION;
}
