#include "study/review.h"

#include "net/response.h"

#include <string.h>

void review_begin(Review *review, const Snapshot *round)
{
    bool has_no_move = round->ending == ENDING_FULL_BOARD && round->draw_cause == DRAW_FULL_BOARD;
    bool could_go_on = round->winning_cells.count == 0 && round->ending != ENDING_FOUL &&
                       !has_no_move && round->moves.count < rules_cell_count(round->rules);
    review->round = round;
    review->position_count = round->moves.count + could_go_on;
    review->judged = 0;
    review->decisive = NO_PLY;
    memset(review->mistakes, 0, sizeof review->mistakes);
}

void review_ask(Review *review, Search *search, bool is_awaited)
{
    const Snapshot *round = review->round;
    ReplayBuffer buffer;
    search_start(
        search,
        MESSAGE(Analyze, analyze, .ply = (uint32_t)review_next_ply(review), .review = true,
                .alternatives = true, .sequel = review->judged > 0 ? &review->sequel : NULL,
                .record = request_replay(&buffer, round->rules, &round->moves, round->set_up_count),
                .winner = (Ttt__V1__Mark)round->winner, .reader = (Ttt__V1__Mark)round->you,
                .opening_count = (uint32_t)round->opening_count, .awaited = is_awaited));
}

static bool keep_sequel(Review *review, const Ttt__V1__Analyze__Sequel *wire)
{
    CellList line = {0};
    if (!wire || wire->notes.len > sizeof review->sequel_notes ||
        !response_read_cells(&line, wire->line, wire->n_line, review->round->rules))
        return false;
    if (wire->notes.len > 0)
        memcpy(review->sequel_notes, wire->notes.data, wire->notes.len);
    review->sequel = *wire;
    review->sequel.base.n_unknown_fields = 0;
    review->sequel.line = request_cells(&review->sequel_line, &line);
    review->sequel.notes.data = review->sequel_notes;
    return true;
}

// One of a kind that this client does not know is left out, as is one that is not judged.
static void read_mistakes(Review *review, const Ttt__V1__Review *wire)
{
    uint32_t count = (uint32_t)review->round->moves.count;
    memset(review->mistakes, 0, sizeof review->mistakes);
    for (size_t i = 0; i < wire->n_mistakes; i++) {
        const Ttt__V1__Review__Mistake *mistake = wire->mistakes[i];
        if (mistake->ply < count && review_position(review, (int)mistake->ply) &&
            (unsigned)mistake->kind <= MISTAKE(FORBIDDEN))
            review->mistakes[mistake->ply] = mistake->kind;
    }
    bool is_listed = wire->decisive < count && review->mistakes[wire->decisive] != MISTAKE_NONE;
    review->decisive = is_listed ? (int)wire->decisive : review_next_mistake(review, NO_PLY);
    review->is_proved = wire->all_proved;
}

bool review_read(Review *review, const WireResponse *response)
{
    const WireAnalysis *wire = response->analysis;
    int ply = review_next_ply(review);
    if (!analysis_read(&review->positions[ply], wire, review->round->rules, ply) || !wire->review ||
        !keep_sequel(review, wire->review->sequel))
        return false;
    review->judged++;
    review->is_wanted = !review_is_complete(review);
    read_mistakes(review, wire->review);
    return true;
}

const Analysis *review_position(const Review *review, int ply)
{
    bool is_judged = ply > review_next_ply(review) && ply < review->position_count;
    return is_judged ? &review->positions[ply] : NULL;
}

int review_chance(const Review *review, int ply, Mark side)
{
    const Analysis *position = review_position(review, ply);
    if (position)
        return mark_of_ply(ply) == side ? position->chance : CHANCE_WON - position->chance;
    if (ply != review->position_count)
        return NO_CHANCE_KNOWN;
    if (review->round->winner == MARK_NONE)
        return CHANCE_EVEN;
    return review->round->winner == side ? CHANCE_WON : CHANCE_LOST;
}

MoveValue review_value(const Review *review, int ply)
{
    const Analysis *before = review_position(review, ply);
    const CellList *moves = &review->round->moves;
    return before && ply < moves->count ? before->cells[moves->items[ply]] : (MoveValue){0};
}

ForcedWin forced_win(const Analysis *position, int ply)
{
    if (!position || (position->verdict != VERDICT_WIN && position->verdict != VERDICT_LOSS))
        return (ForcedWin){0};
    int winning_ply = position->verdict == VERDICT_WIN ? ply : ply + 1;
    return (ForcedWin){mark_of_ply(winning_ply), ply, &position->candidates[0].line};
}

ForcedWin review_win(const Review *review, int ply)
{
    ForcedWin before = forced_win(review_position(review, ply), ply);
    bool was_missed =
        before.winner == mark_of_ply(ply) && review_value(review, ply).verdict != VERDICT_WIN;
    return was_missed || ply + 1 >= review->position_count
               ? before
               : forced_win(review_position(review, ply + 1), ply + 1);
}

const Reason *review_reason(const Review *review, int ply)
{
    const Analysis *position = &review->positions[ply];
    bool is_lost =
        review->mistakes[ply] == MISTAKE(TOO_LATE) && position->mistake.kind != REASON(FORBIDDEN);
    return is_lost ? &position->threat : &position->mistake;
}

int review_next_mistake(const Review *review, int after)
{
    int count = review->round->moves.count + 1;
    for (int step = 1; step <= count; step++)
        if (review->mistakes[(after + step) % count] != MISTAKE_NONE)
            return (after + step) % count;
    return NO_PLY;
}
