// The hint and the review of one position. The daemon analyses one position at a time for each
// connection, so this says which to ask for next, and files the answers. A plain value; a zeroed
// one knows and wants nothing.
#pragma once

#include "review.h"

typedef enum { ANALYSIS_UNWANTED, ANALYSIS_FOR_HINT, ANALYSIS_FOR_REVIEW } AnalysisUse;

typedef struct {
    Analysis hint;
    Review review;
    bool wants_hint;
    AnalysisUse asked; // of the answer that is on its way
} Analyses;

// For when the position changes. An answer that is still on its way becomes unwanted.
void analyses_forget(Analyses *analyses);

void analyses_want_hint(Analyses *analyses);
void analyses_want_review(Analyses *analyses, const Snapshot *game);
bool analyses_are_pending(const Analyses *analyses); // something wanted is not known yet

// While they are pending: the ply of the position that the caller is now to ask about.
int analyses_ask_next(Analyses *analyses, const Snapshot *game);

// Files the answer to that, and returns what it was for.
AnalysisUse analyses_take(Analyses *analyses, const Analysis *answer);
