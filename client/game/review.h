// A finished round with the daemon's analysis of each position. A plain value, which the model owns
// and fills. A zeroed one is no review, and knows nothing.
#pragma once

#include "game/analysis.h"
#include "game/setup.h"

typedef struct {
    CellList moves;
    int opening_count;                  // so many of the moves were given
    Mark loser;                         // MARK_NONE if there is none
    int position_count;                 // one more than the moves, if play could have gone on
    int judged;                         // how many positions are known; they arrive last first
    Analysis positions[WIRE_MAX_CELLS]; // [ply] is the position before moves.items[ply]
} Review;

// A forced win, move by move.
typedef struct {
    Mark winner; // MARK_NONE: there is none to show
    int ply;     // of the line's first move
    const CellList *line;
} ForcedWin;

void review_begin(Review *review, const Snapshot *game);
void review_forget(Review *review);

static inline bool review_is_complete(const Review *review)
{
    return review->judged == review->position_count;
}

// The position that is to be judged next.
static inline int review_next_ply(const Review *review)
{
    return review->position_count - review->judged - 1;
}

// NULL until it is judged, and if play ended there.
const Analysis *review_position(const Review *review, int ply);

// The chance of `side` after the first `ply` moves, or NO_CHANCE_KNOWN.
int review_chance(const Review *review, int ply, Mark side);

// What the move at `ply` is proved to be worth to the side that made it.
Verdict review_verdict(const Review *review, int ply);

// The win that the move at `ply` missed, or else the one that follows it. It borrows the review.
ForcedWin review_win(const Review *review, int ply);

// Whether every position and every move that was played has a verdict.
bool review_is_proved(const Review *review);

// False for the answers of an older daemon, which give a chance only with a verdict.
bool review_has_chances(const Review *review);

// Whether the round stopped with no line made, and cells to spare.
bool review_could_go_on(const Snapshot *game);

// A game against the computer from the position before the move at `ply`, with the player on the
// move. `usual` gives the level, unless the round itself was against the computer.
Setup review_retry(const Snapshot *game, int ply, const Setup *usual);
