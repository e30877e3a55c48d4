#include "review.h"

enum {
    MOST_MISTAKES = 3, // of one side, on boards other than 3x3
    SERIOUS_DROP = 15,
    NO_PLY = -1,
};

static const double SERIOUS_SHARE = 0.25;

static MistakeKind classify(const Candidate *best, const Candidate *played)
{
    Verdict could = best->choice.verdict;
    Verdict did = played->choice.verdict;
    if (played->reason.kind == REASON_FORBIDDEN)
        return MISTAKE_FORBIDDEN;
    if (could == VERDICT_LOSS)
        return MISTAKE_TOO_LATE;
    if (played->chance >= best->chance || chance_is_hopeless(best->chance))
        return MISTAKE_NONE;
    if (could == VERDICT_WIN)
        return did == VERDICT_UNKNOWN ? MISTAKE_MISSED_WIN : MISTAKE_LOST_WIN;
    if (did != VERDICT_LOSS)
        return MISTAKE_ESTIMATED;
    return could == VERDICT_DRAW ? MISTAKE_LOST_DRAW : MISTAKE_LOSING;
}

void review_add_note(Review *review, const Advice *advice)
{
    const Candidate *best = &advice->candidates[0];
    const Candidate *played = &advice->played;
    review->notes[--review->first_ply] =
        (MoveNote){.before = (uint8_t)best->chance,
                   .after = (uint8_t)played->chance,
                   .kind = (uint8_t)classify(best, played),
                   .is_proved = advice->analysis.verdict != VERDICT_UNKNOWN &&
                                played->choice.verdict != VERDICT_UNKNOWN};
}

bool review_note_is_valid(MoveNote note)
{
    return note.before <= CHANCE_WON && note.after <= CHANCE_WON && note.kind <= MISTAKE_FORBIDDEN;
}

static bool is_complete(const Review *review)
{
    return review->first_ply <= review->set_up_count;
}

static bool is_losers(const Review *review, int ply)
{
    return review->winner == mark_opponent(mark_of_move(ply));
}

static bool has_better_move(MoveNote note)
{
    return note.kind != MISTAKE_NONE && note.after < note.before;
}

// Dividing by what was left finds the move that made a bad position hopeless. The addend keeps a
// small fall to nothing from counting as one.
static double share_of(int before, int after)
{
    return (double)(before - after) / (before + SERIOUS_DROP);
}

// A loser's moves are ranked by their share, and anyone else's by their drop.
static double weight_at(const Review *review, int ply)
{
    MoveNote note = review->notes[ply];
    return is_losers(review, ply) ? share_of(note.before, note.after) : note.before - note.after;
}

static bool is_serious(const Review *review, int ply)
{
    MoveNote note = review->notes[ply];
    return note.before - note.after >= SERIOUS_DROP ||
           (is_losers(review, ply) && weight_at(review, ply) >= SERIOUS_SHARE);
}

// The share of the mover's chance that the move gave away and that never came back: less than 1.
static double lasting_share(const Review *review, int ply)
{
    int regained = CHANCE_LOST;
    for (int later = ply; later < review->move_count; later++) {
        int after = review->notes[later].after;
        int own = (later - ply) % 2 == 0 ? after : CHANCE_WON - after;
        regained = own > regained ? own : regained;
    }
    int before = review->notes[ply].before;
    return before > regained ? share_of(before, regained) : 0;
}

// The first move of `side` at or after `ply` that has a note.
static int first_move_from(const Review *review, int ply, Mark side)
{
    if (ply < review->first_ply)
        ply = review->first_ply;
    return mark_of_move(ply) == side ? ply : ply + 1;
}

typedef double Measure(const Review *review, int ply);

// Picks the worst unpicked move of the side that moves at `from`; of two as bad, the later.
static bool pick_worst(const Review *review, int from, Measure *measure, bool must_be_serious,
                       Mistakes *mistakes)
{
    int worst = NO_PLY;
    for (int ply = from; ply < review->move_count; ply += 2)
        if (mistakes->at[ply] == MISTAKE_NONE && has_better_move(review->notes[ply]) &&
            (!must_be_serious || is_serious(review, ply)) &&
            (worst == NO_PLY || measure(review, ply) >= measure(review, worst)))
            worst = ply;
    if (worst != NO_PLY)
        mistakes->at[worst] = review->notes[worst].kind;
    return worst != NO_PLY;
}

// Returns whether it picked any. For a loser, larger drops must not crowd out the one that lasted.
static bool pick_drops(const Review *review, int from, Mistakes *mistakes)
{
    bool lost = is_losers(review, from);
    int most = rules_are_3x3(review->rules) ? review->move_count : MOST_MISTAKES;
    int picked = lost && pick_worst(review, from, lasting_share, true, mistakes);
    while (picked < most && pick_worst(review, from, weight_at, true, mistakes))
        picked++;
    // A lost round turned somewhere, if only on a small drop.
    return picked > 0 ||
           (lost && is_complete(review) && pick_worst(review, from, weight_at, false, mistakes));
}

// For a loser who gave nothing away: the first move in a lost position, or else the last of all.
static void pick_without_drop(const Review *review, int from, Mistakes *mistakes)
{
    int ply = from;
    while (ply + 2 < review->move_count && review->notes[ply].kind != MISTAKE_TOO_LATE)
        ply += 2;
    if (ply < review->move_count)
        mistakes->at[ply] =
            review->notes[ply].kind == MISTAKE_TOO_LATE ? MISTAKE_TOO_LATE : MISTAKE_GAVE_UP;
}

// Nobody chose the moves of a given opening, so they come last.
static void pick_for_side(const Review *review, Mark side, Mistakes *mistakes)
{
    int first = first_move_from(review, review->set_up_count, side);
    int chosen = first_move_from(
        review, first > review->opening_count ? first : review->opening_count, side);
    bool lost = is_losers(review, first);
    if (pick_drops(review, chosen, mistakes) || !is_complete(review))
        return;
    if ((lost || mistakes->is_proved) && pick_drops(review, first, mistakes))
        return;
    if (lost)
        pick_without_drop(review, chosen < review->move_count ? chosen : first, mistakes);
}

// How well a mistake serves to open the review on. The share only orders those of one rank.
static double importance(const Review *review, int ply)
{
    bool is_blamed =
        review->winner != MARK_NONE ? is_losers(review, ply) : mark_of_move(ply) == review->reader;
    int rank = is_blamed ? 3 : 2;
    if (ply < review->opening_count)
        rank = 1;
    return (is_serious(review, ply) ? rank : 0) + lasting_share(review, ply);
}

void review_pick_mistakes(const Review *review, Mistakes *mistakes)
{
    *mistakes = (Mistakes){.is_proved = true};
    for (int ply = review->first_ply; ply < review->move_count; ply++)
        if (ply >= review->set_up_count && !review->notes[ply].is_proved)
            mistakes->is_proved = false;
    pick_for_side(review, MARK_X, mistakes);
    pick_for_side(review, MARK_O, mistakes);
    int last = review->move_count - 1;
    // A forbidden move is how the round ended, so it is named even where no move was better.
    if (last >= review->first_ply && review->notes[last].kind == MISTAKE_FORBIDDEN)
        mistakes->at[last] =
            has_better_move(review->notes[last]) ? MISTAKE_FORBIDDEN : MISTAKE_TOO_LATE;

    double highest = -1;
    for (int ply = review->first_ply; ply < review->move_count; ply++) {
        if (mistakes->at[ply] != MISTAKE_NONE && importance(review, ply) > highest) {
            highest = importance(review, ply);
            mistakes->decisive = ply;
        }
    }
}
