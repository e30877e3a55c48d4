// A finished round with the daemon's analysis of each position, and its list of the mistakes. It
// borrows the round.
#pragma once

#include "study/analysis.h"

enum { NO_PLY = -1, SEQUEL_NOTES_SIZE = 4 * WIRE_MAX_CELLS };

typedef Ttt__V1__Review__Mistake__Kind Mistake;
#define MISTAKE(kind) TTT__V1__REVIEW__MISTAKE__KIND__##kind
#define MISTAKE_NONE MISTAKE(KIND_UNSPECIFIED)

typedef struct {
    const Snapshot *round;
    bool is_wanted;     // and not yet complete
    int position_count; // one more than the moves, if play could have gone on
    int judged;         // how many positions are known; they arrive last first

    // Among the moves that are judged so far.
    Mistake mistakes[WIRE_MAX_CELLS + 1]; // by ply, up to the one after the last move
    int decisive;                         // or NO_PLY, if there is no mistake
    bool is_proved;

    // Of the latest answer, to send with the next request. The first points to the others.
    Ttt__V1__Analyze__Sequel sequel;
    WireCells sequel_line;
    uint8_t sequel_notes[SEQUEL_NOTES_SIZE];

    Analysis positions[WIRE_MAX_CELLS]; // [ply] is the position before the move at `ply`
} Review;

// A forced win, move by move.
typedef struct {
    Mark winner; // MARK_NONE: there is none to show
    int ply;     // of the line's first move
    const CellList *line;
} ForcedWin;

ForcedWin forced_win(const Analysis *position, int ply); // `position` may be NULL

void review_begin(Review *review, const Snapshot *round);

// For the next position. The reader returns false for an answer that makes no sense.
void review_ask(Review *review, Search *search, bool is_awaited);
bool review_read(Review *review, const WireResponse *response);

// NULL until it is judged, and if play ended there.
const Analysis *review_position(const Review *review, int ply);

// The chance of `side` after the first `ply` moves, or NO_CHANCE_KNOWN.
int review_chance(const Review *review, int ply, Mark side);

// What the move at `ply` is proved to be worth to the side that made it.
MoveValue review_value(const Review *review, int ply);

// The win that the move at `ply` missed, or else the one that follows it. It borrows the review.
ForcedWin review_win(const Review *review, int ply);

// Why that move is a mistake. Its position must be judged.
const Reason *review_reason(const Review *review, int ply);

// The first mistake after that ply, wrapping round to the start; or NO_PLY.
int review_next_mistake(const Review *review, int after);

static inline bool review_is_complete(const Review *review)
{
    return review->judged == review->position_count;
}

// The position that is to be judged next.
static inline int review_next_ply(const Review *review)
{
    return review->position_count - review->judged - 1;
}

// False for an empty board, and for a position that is only set up.
static inline bool review_has_moves(const Review *review)
{
    return review->round->moves.count > review->round->set_up_count;
}

// It is the first candidate of the position before the mistake.
static inline bool mistake_has_better_move(Mistake mistake)
{
    return mistake != MISTAKE_NONE && mistake != MISTAKE(TOO_LATE) && mistake != MISTAKE(GAVE_UP);
}
