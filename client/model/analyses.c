#include "analyses.h"

void analyses_forget(Analyses *analyses)
{
    // A review has room for a megabyte, so only what was used is cleared.
    Review *review = &analyses->review;
    for (int ply = 0; ply < review->moves.count; ply++)
        review->positions[ply] = (Analysis){0};
    review->moves.count = review->judged = 0;
    analyses->hint.known = analyses->wants_hint = false;
    analyses->asked = ANALYSIS_UNWANTED;
}

void analyses_want_hint(Analyses *analyses)
{
    analyses->wants_hint = true;
}

void analyses_want_review(Analyses *analyses, const Snapshot *game)
{
    analyses->review.moves = game->moves;
}

bool analyses_are_pending(const Analyses *analyses)
{
    return analyses->wants_hint || !review_is_complete(&analyses->review);
}

static int next_ply_to_review(const Review *review)
{
    return review->moves.count - review->judged - 1;
}

int analyses_ask_next(Analyses *analyses, const Snapshot *game)
{
    analyses->asked = analyses->wants_hint ? ANALYSIS_FOR_HINT : ANALYSIS_FOR_REVIEW;
    return analyses->wants_hint ? game->moves.count : next_ply_to_review(&analyses->review);
}

AnalysisUse analyses_take(Analyses *analyses, const Analysis *answer)
{
    Review *review = &analyses->review;
    if (analyses->asked == ANALYSIS_FOR_HINT) {
        analyses->hint = *answer;
        analyses->wants_hint = false;
    } else if (analyses->asked == ANALYSIS_FOR_REVIEW) {
        review->positions[next_ply_to_review(review)] = *answer;
        review->judged++;
    }
    return analyses->asked;
}
