// A finished round with the daemon's analysis of each position. It borrows the round.
#pragma once

#include "study/analysis.h"

typedef struct {
    const Snapshot *round;
    bool is_wanted;                     // and not yet complete
    int position_count;                 // one more than the moves, if play could have gone on
    int judged;                         // how many positions are known; they arrive last first
    Analysis positions[WIRE_MAX_CELLS]; // [ply] is the position before the move at `ply`
} Review;

// A forced win, move by move.
typedef struct {
    Mark winner; // MARK_NONE: there is none to show
    int ply;     // of the line's first move
    const CellList *line;
} ForcedWin;

void review_begin(Review *review, const Snapshot *round);

// For the next position. The reader returns false for an answer that makes no sense.
void review_ask(const Review *review, Search *search);
bool review_read(Review *review, const WireResponse *response);

void review_ask_for_candidates(const Review *review, int ply, Search *search);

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

// Picks the moves of a review that are worth pointing to, from as much of it as is known.
// docs/review.md gives the rule and its reasons. Pure functions.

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

// Why that move is a mistake or, if that is not known, what the better move does. It borrows the
// review, in which the position must be judged.
const Reason *mistakes_reason(const Review *review, int ply);

// Whether the position was a proved win, and the move is not proved to keep it.
bool mistakes_missed_win(const Review *review, int ply);

// The ply to open the review on: that of the mistake that decided the round. It is the loser's or,
// without one, the player's own if there is any. NO_PLY if no move is picked.
int mistakes_decisive(const Review *review, Mark player);

// The first picked move after that ply, wrapping round to the start; or NO_PLY.
int mistakes_next(const Review *review, int after);

static inline bool mistake_is_proved(Mistake mistake)
{
    return mistake >= MISTAKE_LOST_WIN && mistake <= MISTAKE_LOSING;
}

// Whether a better move is known. It is the `best` of that position.
static inline bool mistake_has_better_move(Mistake mistake)
{
    return mistake >= MISTAKE_LOST_WIN && mistake <= MISTAKE_ESTIMATED;
}
