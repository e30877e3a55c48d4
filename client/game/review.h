// A finished round, judged move by move from the daemon's analyses. It claims only what those
// prove. A plain value, which the model owns and fills.
#pragma once

#include "snapshot.h"

typedef struct {
    CellList moves;                     // none: there is no review
    int judged;                         // how many positions are known; they arrive last first
    Analysis positions[WIRE_MAX_CELLS]; // [ply] is the position before moves.items[ply]
} Review;

typedef enum {
    MISTAKE_NONE,
    MISTAKE_LOST_WIN,
    MISTAKE_LOST_DRAW,
    MISTAKE_LOSING, // proved to lose, in a position that is not proved lost
} Mistake;

static inline bool review_is_complete(const Review *review)
{
    return review->judged == review->moves.count;
}

// What the move at `ply` is proved to be worth to the side that made it.
Verdict review_verdict(const Review *review, int ply);

// What is proved wrong with it. positions[ply].best is the move to show instead.
Mistake review_mistake(const Review *review, int ply);
