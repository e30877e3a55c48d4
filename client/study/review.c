#include "study/review.h"

static Mark loser_of(const Review *review)
{
    return mark_other(review->round->winner);
}

void review_begin(Review *review, const Snapshot *round)
{
    bool has_no_move = round->ending == ENDING_FULL_BOARD && round->draw_cause == DRAW_FULL_BOARD;
    bool could_go_on = round->winning_cells.count == 0 && round->ending != ENDING_FOUL &&
                       !has_no_move && round->moves.count < rules_cell_count(round->rules);
    review->round = round;
    review->position_count = round->moves.count + could_go_on;
    review->judged = 0;
}

static void ask(const Review *review, int ply, bool alternatives, Search *search)
{
    const Analysis *next = review_position(review, ply + 1);
    Ttt__V1__Analyze__Sequel sequel = TTT__V1__ANALYZE__SEQUEL__INIT;
    WireCells line;
    ReplayRoom room;
    if (next) {
        sequel.verdict = (Ttt__V1__Analysis__Verdict)next->verdict;
        sequel.plies = next->cells[next->best].plies;
        sequel.chance = (uint32_t)next->chance;
        sequel.n_line = (size_t)next->line.count;
        sequel.line = request_cells(&line, &next->line);
    }
    search_start(search, MESSAGE(Analyze, analyze, .ply = (uint32_t)ply, .review = !alternatives,
                                 .alternatives = alternatives, .sequel = next ? &sequel : NULL,
                                 .record = request_replay(&room, review->round->rules,
                                                          &review->round->moves)));
}

void review_ask(const Review *review, Search *search)
{
    ask(review, review_next_ply(review), false, search);
}

void review_ask_for_candidates(const Review *review, int ply, Search *search)
{
    ask(review, ply, true, search);
}

bool review_read(Review *review, const WireResponse *response)
{
    if (!analysis_read(&review->positions[review_next_ply(review)], response->analysis,
                       review->round->rules))
        return false;
    review->judged++;
    review->is_wanted = !review_is_complete(review);
    return true;
}

const Analysis *review_position(const Review *review, int ply)
{
    bool is_judged = ply > review_next_ply(review) && ply < review->position_count;
    return is_judged ? &review->positions[ply] : NULL;
}

int review_chance(const Review *review, int ply, Mark side)
{
    if (ply == review->position_count && ply == review->round->moves.count && ply > 0) {
        if (loser_of(review) == MARK_NONE)
            return CHANCE_EVEN;
        return loser_of(review) == side ? CHANCE_LOST : CHANCE_WON;
    }
    const Analysis *position = review_position(review, ply);
    if (!position)
        return NO_CHANCE_KNOWN;
    return mark_of_ply(ply) == side ? position->chance : CHANCE_WON - position->chance;
}

Verdict review_verdict(const Review *review, int ply)
{
    const Analysis *before = review_position(review, ply);
    if (!before || ply >= review->round->moves.count)
        return VERDICT_UNKNOWN;
    return before->cells[review->round->moves.items[ply]].verdict;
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
    return was_missed || ply == review->round->moves.count ? before : win_from(review, ply + 1);
}

bool review_is_proved(const Review *review)
{
    for (int ply = 0; ply < review->round->moves.count; ply++)
        if (review_verdict(review, ply) == VERDICT_UNKNOWN ||
            review->positions[ply].verdict == VERDICT_UNKNOWN)
            return false;
    return true;
}

enum { MOST_MISTAKES = 3, SERIOUS_DROP = 15 };

static const double SERIOUS_SHARE = 0.25;

static Mistake proved_at(const Review *review, int ply)
{
    Verdict played = review_verdict(review, ply);
    if (played == VERDICT_UNKNOWN || ply < review->round->set_up_count)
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
    return already_lost || before->best == review->round->moves.items[ply] ? MISTAKE_NONE
                                                                           : MISTAKE_LOSING;
}

// How much chance the move gave away.
static int drop_at(const Review *review, int ply)
{
    int before = review_chance(review, ply, mark_of_ply(ply));
    int after = review_chance(review, ply + 1, mark_of_ply(ply));
    if (before == NO_CHANCE_KNOWN || after == NO_CHANCE_KNOWN ||
        review->positions[ply].best == review->round->moves.items[ply])
        return 0;
    return before - after;
}

// A loser's drop counts as a share of what was left, which finds the move that made a bad position
// hopeless. The addend keeps a fall from 2 to 0 from counting as one.
static double weight_at(const Review *review, int ply)
{
    double drop = drop_at(review, ply);
    if (mark_of_ply(ply) != loser_of(review))
        return drop;
    return drop / (review_chance(review, ply, loser_of(review)) + SERIOUS_DROP);
}

static bool is_serious(const Review *review, int ply)
{
    return drop_at(review, ply) >= SERIOUS_DROP ||
           (mark_of_ply(ply) == loser_of(review) && weight_at(review, ply) >= SERIOUS_SHARE);
}

static void add(Mistakes *mistakes, int ply, Mistake mistake)
{
    mistakes->at[ply] = mistake;
    mistakes->count += mistake != MISTAKE_NONE;
}

static Mistake kind_of_drop(const Review *review, int ply)
{
    Mistake proved = proved_at(review, ply);
    if (proved != MISTAKE_NONE)
        return proved;
    return review->positions[ply].verdict == VERDICT_WIN ? MISTAKE_MISSED_WIN : MISTAKE_ESTIMATED;
}

// Of two that weigh the same, the later. NO_PLY if no move qualifies.
static int worst_unpicked(const Mistakes *mistakes, const Review *review, int from, bool any_drop)
{
    int worst = NO_PLY;
    for (int ply = from; ply < review->round->moves.count; ply += 2)
        if (mistakes->at[ply] == MISTAKE_NONE && drop_at(review, ply) > 0 &&
            (any_drop || is_serious(review, ply)) &&
            (worst == NO_PLY || weight_at(review, ply) >= weight_at(review, worst)))
            worst = ply;
    return worst;
}

// Among the moves of one side, from the one at `from`. Returns whether it picked any.
static bool pick_drops(Mistakes *mistakes, const Review *review, int from)
{
    // A lost round turned somewhere, if only on a small drop.
    bool needs_one = mark_of_ply(from) == loser_of(review) && review_is_complete(review);
    for (int picked = 0; picked < MOST_MISTAKES; picked++) {
        int ply = worst_unpicked(mistakes, review, from, needs_one && picked == 0);
        if (ply == NO_PLY)
            return picked > 0;
        add(mistakes, ply, kind_of_drop(review, ply));
    }
    return true;
}

static void pick_for_loser_without_drop(Mistakes *mistakes, const Review *review, int from)
{
    int last = NO_PLY;
    for (int ply = from; ply < review->round->moves.count; ply += 2) {
        if (review->positions[ply].verdict == VERDICT_LOSS) {
            add(mistakes, ply, MISTAKE_HOPELESS);
            return;
        }
        last = ply;
    }
    if (last != NO_PLY)
        add(mistakes, last, MISTAKE_GAVE_UP);
}

// Nobody chose the moves of a given opening, so they come last.
static void pick_for_side(Mistakes *mistakes, const Review *review, int first_ply)
{
    int first_chosen =
        review->round->opening_count + (review->round->opening_count + first_ply) % 2;
    bool lost = mark_of_ply(first_ply) == loser_of(review);
    if (pick_drops(mistakes, review, first_chosen) || !review_is_complete(review))
        return;
    if ((lost || review_is_proved(review)) && pick_drops(mistakes, review, first_ply))
        return;
    if (lost)
        pick_for_loser_without_drop(
            mistakes, review, first_chosen < review->round->moves.count ? first_chosen : first_ply);
}

Mistakes mistakes_pick(const Review *review)
{
    Mistakes mistakes = {0};
    pick_for_side(&mistakes, review, review->round->set_up_count);
    pick_for_side(&mistakes, review, review->round->set_up_count + 1);
    return mistakes;
}

Mistake mistakes_at(const Review *review, int ply)
{
    Mistake picked = mistakes_pick(review).at[ply];
    return picked != MISTAKE_NONE ? picked : proved_at(review, ply);
}

const Reason *mistakes_reason(const Review *review, int ply)
{
    const Analysis *position = &review->positions[ply];
    bool explains_better = position->mistake.kind == REASON_NONE &&
                           position->reason.subject == SUBJECT_MOVE &&
                           mistake_has_better_move(mistakes_at(review, ply));
    return explains_better ? &position->reason : &position->mistake;
}

bool mistakes_missed_win(const Review *review, int ply)
{
    const Analysis *before = review_position(review, ply);
    return before && before->verdict == VERDICT_WIN &&
           before->best != review->round->moves.items[ply] &&
           review_verdict(review, ply) != VERDICT_WIN;
}

// The share of the mover's chance that the move gave away and that never came back: less than 1.
static double lasting_share(const Review *review, int ply)
{
    Mark mover = mark_of_ply(ply);
    int before = review_chance(review, ply, mover);
    int regained = CHANCE_LOST;
    for (int later = ply + 1; later <= review->round->moves.count; later++)
        if (review_chance(review, later, mover) > regained)
            regained = review_chance(review, later, mover);
    return before > regained ? (double)(before - regained) / (before + SERIOUS_DROP) : 0;
}

// How well a move serves to open the review on. The share only orders those of one rank.
static double importance(const Review *review, int ply, Mark player)
{
    Mark blamed = loser_of(review) != MARK_NONE ? loser_of(review) : player;
    int rank = mark_of_ply(ply) == blamed ? 3 : 2;
    if (ply < review->round->opening_count)
        rank = 1;
    return (is_serious(review, ply) ? rank : 0) + lasting_share(review, ply);
}

int mistakes_decisive(const Review *review, Mark player)
{
    Mistakes mistakes = mistakes_pick(review);
    int worst = NO_PLY;
    for (int ply = 0; ply < review->round->moves.count; ply++) {
        // Three larger drops may have kept the move that lost the round from being picked.
        bool counts = mistakes.at[ply] != MISTAKE_NONE || (ply >= review->round->opening_count &&
                                                           proved_at(review, ply) != MISTAKE_NONE);
        if (counts && (worst == NO_PLY ||
                       importance(review, ply, player) > importance(review, worst, player)))
            worst = ply;
    }
    return worst;
}

int mistakes_next(const Review *review, int after)
{
    Mistakes mistakes = mistakes_pick(review);
    for (int step = 1; step <= review->round->moves.count + 1; step++) {
        int ply = (after + step) % (review->round->moves.count + 1);
        if (mistakes.at[ply] != MISTAKE_NONE)
            return ply;
    }
    return NO_PLY;
}
