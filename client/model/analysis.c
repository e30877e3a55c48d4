#include "model/analysis.h"

void analyses_stop(Analyses *analyses)
{
    analyses->wanted = ANALYSIS_UNWANTED;
    analyses->awaits_answer = false;
}

void analyses_forget(Analyses *analyses)
{
    analyses_stop(analyses);
    review_forget(&analyses->review);
    analyses->hint.known = false;
}

void analyses_want_hint(Analyses *analyses)
{
    analyses->wanted = ANALYSIS_FOR_HINT;
}

void analyses_want_review(Analyses *analyses, const Snapshot *game)
{
    if (analyses->review.position_count == 0)
        review_begin(&analyses->review, game);
    if (!review_is_complete(&analyses->review))
        analyses->wanted = ANALYSIS_FOR_REVIEW;
}

Request analyses_ask(Analyses *analyses, const Snapshot *game)
{
    Request request = {.kind = WIRE_KIND(ANALYZE), .game_id = game->id, .ply = game->moves.count};
    if (analyses->wanted == ANALYSIS_FOR_REVIEW) {
        request.is_review = true;
        request.ply = review_next_ply(&analyses->review);
        request.sequel = review_position(&analyses->review, request.ply + 1);
    }
    if (snapshot_is_record(game)) {
        request.rules = game->rules;
        request.moves = &game->moves;
    }
    analyses->awaits_answer = true;
    return request;
}

AnalysisUse analyses_take(Analyses *analyses, const Analysis *answer)
{
    Review *review = &analyses->review;
    AnalysisUse use = analyses->wanted;
    if (use == ANALYSIS_FOR_HINT) {
        analyses->hint = *answer;
    } else {
        review->positions[review_next_ply(review)] = *answer;
        review->judged++;
    }
    analyses->awaits_answer = false;
    if (use == ANALYSIS_FOR_HINT || review_is_complete(review))
        analyses->wanted = ANALYSIS_UNWANTED;
    return use;
}
