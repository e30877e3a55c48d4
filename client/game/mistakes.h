// Picks the moves of a review that are worth pointing to, from as much of it as is known.
// docs/review.md gives the rule and its reasons. Pure functions.
#pragma once

#include "game/review.h"

enum { NO_PLY = -1 };

typedef enum {
    MISTAKE_NONE,
    MISTAKE_LOST_WIN,
    MISTAKE_LOST_DRAW,
    MISTAKE_LOSING,     // proved to lose, in a position that is not proved lost
    MISTAKE_MISSED_WIN, // another move was proved to win, and this one is not
    MISTAKE_ESTIMATED,
    // For a loser who gave nothing away:
    MISTAKE_HOPELESS, // no move would have helped
    MISTAKE_GAVE_UP,  // the last move of a round that was not lost on the board
} Mistake;

typedef struct {
    int count;
    Mistake at[WIRE_MAX_CELLS + 1]; // by ply, up to the one after the last move
} Mistakes;

Mistakes mistakes_pick(const Review *review);

// For a look at one move: what it was picked for, or else what is proved wrong with it.
Mistake mistakes_at(const Review *review, int ply);

// The ply to open the review on: that of the first serious mistake, the player's own if they lost,
// and in a given opening only if there is no other. NO_PLY if no move is picked.
int mistakes_first(const Review *review, Mark player);

static inline bool mistake_is_proved(Mistake mistake)
{
    return mistake >= MISTAKE_LOST_WIN && mistake <= MISTAKE_LOSING;
}

// Whether a better move is known. It is the `best` of that position.
static inline bool mistake_has_better_move(Mistake mistake)
{
    return mistake >= MISTAKE_LOST_WIN && mistake <= MISTAKE_ESTIMATED;
}
