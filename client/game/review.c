#include "game/review.h"

bool review_could_go_on(const Snapshot *game)
{
    return game->winning_cells.count == 0 && game->moves.count < rules_cell_count(game->rules);
}

void review_begin(Review *review, const Snapshot *game)
{
    review->moves = game->moves;
    review->opening_count = game->opening_count;
    review->loser = mark_other(game->winner);
    review->position_count = game->moves.count + review_could_go_on(game);
    review->judged = 0;
}

void review_forget(Review *review)
{
    review->moves.count = review->position_count = review->judged = 0;
}

const Analysis *review_position(const Review *review, int ply)
{
    bool is_judged = ply > review_next_ply(review) && ply < review->position_count;
    return is_judged ? &review->positions[ply] : NULL;
}

int review_chance(const Review *review, int ply, Mark side)
{
    if (ply == review->position_count && ply == review->moves.count && ply > 0) {
        if (review->loser == MARK_NONE)
            return CHANCE_EVEN;
        return review->loser == side ? CHANCE_LOST : CHANCE_WON;
    }
    const Analysis *position = review_position(review, ply);
    if (!position || position->chance == NO_CHANCE_KNOWN)
        return NO_CHANCE_KNOWN;
    return mark_of_ply(ply) == side ? position->chance : CHANCE_WON - position->chance;
}

static Verdict for_other_side(Verdict verdict)
{
    if (verdict == VERDICT_WIN)
        return VERDICT_LOSS;
    return verdict == VERDICT_LOSS ? VERDICT_WIN : verdict;
}

Verdict review_verdict(const Review *review, int ply)
{
    const Analysis *before = review_position(review, ply);
    const Analysis *after = review_position(review, ply + 1);
    if (!before || ply >= review->moves.count)
        return VERDICT_UNKNOWN;
    Verdict verdict = before->cells[review->moves.items[ply]].verdict;
    // An older daemon judges only some cells, and takes no proof from the next position.
    return verdict == VERDICT_UNKNOWN && after ? for_other_side(after->verdict) : verdict;
}

static ForcedWin win_from(const Review *review, int ply)
{
    const Analysis *position = review_position(review, ply);
    if (!position || position->line.count == 0 ||
        (position->verdict != VERDICT_WIN && position->verdict != VERDICT_LOSS))
        return (ForcedWin){0};
    int winning_ply = position->verdict == VERDICT_WIN ? ply : ply + 1;
    return (ForcedWin){mark_of_ply(winning_ply), ply, &position->line};
}

ForcedWin review_win(const Review *review, int ply)
{
    ForcedWin before = win_from(review, ply);
    bool was_missed =
        before.winner == mark_of_ply(ply) && review_verdict(review, ply) != VERDICT_WIN;
    return was_missed || ply == review->moves.count ? before : win_from(review, ply + 1);
}

bool review_is_proved(const Review *review)
{
    for (int ply = 0; ply < review->moves.count; ply++)
        if (review_verdict(review, ply) == VERDICT_UNKNOWN ||
            review->positions[ply].verdict == VERDICT_UNKNOWN)
            return false;
    return true;
}

bool review_has_chances(const Review *review)
{
    for (int ply = review_next_ply(review) + 1; ply < review->position_count; ply++)
        if (review->positions[ply].chance == NO_CHANCE_KNOWN)
            return false;
    return true;
}

Setup review_retry(const Snapshot *game, int ply, const Setup *usual)
{
    Setup setup = {.level = usual->level, .rules = game->rules, .seed = usual->seed};
    for (Mark mark = MARK_X; mark <= MARK_O; mark++)
        if (game->players[mark].level != LEVEL_PERSON && game->players[mark].level != LEVEL_UNKNOWN)
            setup.level = game->players[mark].level;
    setup.opening = game->moves;
    setup.opening.count = ply == game->moves.count && !review_could_go_on(game) ? ply - 1 : ply;
    setup.first = setup_first_to_move_next(&setup);
    return setup;
}
