// The hint and the review of one position. The daemon analyses one position at a time for each
// connection, so this says what is wanted, and stores the answers. A plain value; a zeroed one
// knows and wants nothing.
#pragma once

#include "game/review.h"
#include "net/request.h"

typedef enum { ANALYSIS_UNWANTED, ANALYSIS_FOR_HINT, ANALYSIS_FOR_REVIEW } AnalysisUse;

typedef struct {
    Analysis hint;
    Review review;
    AnalysisUse wanted; // and not yet known. A hint is for a round in play, a review for after it
    bool awaits_answer; // false: one that is still on its way is of no use
} Analyses;

// Keeps what is known, so that a review goes on from there when it is wanted again.
void analyses_stop(Analyses *analyses);

// For when the position changes.
void analyses_forget(Analyses *analyses);

void analyses_want_hint(Analyses *analyses);
void analyses_want_review(Analyses *analyses, const Snapshot *game);

static inline bool analyses_are_pending(const Analyses *analyses)
{
    return analyses->wanted != ANALYSIS_UNWANTED;
}

// The request for what is wanted next, whose answer is then awaited. It borrows both arguments.
Request analyses_ask(Analyses *analyses, const Snapshot *game);

// Stores the awaited answer, and returns what it was for.
AnalysisUse analyses_take(Analyses *analyses, const Analysis *answer);
