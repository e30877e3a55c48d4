#include "review.h"

static Verdict for_other_side(Verdict verdict)
{
    if (verdict == VERDICT_WIN)
        return VERDICT_LOSS;
    return verdict == VERDICT_LOSS ? VERDICT_WIN : verdict;
}

Verdict review_verdict(const Review *review, int ply)
{
    if (ply < 0 || ply >= review->moves.count || !review->positions[ply].known)
        return VERDICT_UNKNOWN;
    Verdict verdict = review->positions[ply].cells[review->moves.items[ply]].verdict;
    // On a big board only some cells are judged, but the next position may have been.
    if (verdict == VERDICT_UNKNOWN && ply + 1 < review->moves.count)
        return for_other_side(review->positions[ply + 1].verdict);
    return verdict;
}

Mistake review_mistake(const Review *review, int ply)
{
    Verdict played = review_verdict(review, ply);
    if (played == VERDICT_UNKNOWN)
        return MISTAKE_NONE;
    const Analysis *before = &review->positions[ply];
    Verdict best = before->cells[before->best].verdict;
    if (best == VERDICT_WIN && played != VERDICT_WIN)
        return MISTAKE_LOST_WIN;
    if (played != VERDICT_LOSS)
        return MISTAKE_NONE;
    if (best == VERDICT_DRAW)
        return MISTAKE_LOST_DRAW;
    bool already_lost = best == VERDICT_LOSS || review_verdict(review, ply - 1) == VERDICT_WIN;
    return already_lost || before->best == review->moves.items[ply] ? MISTAKE_NONE : MISTAKE_LOSING;
}
