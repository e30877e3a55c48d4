#include "attempt.h"
#include "positions.h"
#include "review.h"
#include "unit.h"

#include <stdio.h>
#include <string.h>

// The rule, on chances alone

static Review review;

// Every chance is X's, before each move and after the last. One of 0 or 100 is a verdict.
static void note_chances(const int *chances, int count, Mark winner)
{
    review = (Review){GOMOKU, winner, .first_ply = count - 1, .move_count = count - 1};
    for (int ply = count - 2; ply >= 0; ply--) {
        static Advice advice;
        Candidate *moves[] = {&advice.candidates[0], &advice.played};
        for (int i = 0; i < 2; i++) {
            int chance = ply % 2 == 0 ? chances[ply + i] : CHANCE_WON - chances[ply + i];
            Verdict verdict = chance == CHANCE_WON ? VERDICT_WIN : VERDICT_UNKNOWN;
            moves[i]->choice.verdict = chance == CHANCE_LOST ? VERDICT_LOSS : verdict;
            moves[i]->chance = chance;
        }
        review_add_note(&review, &advice);
    }
}

#define NOTE(winner, ...) \
    note_chances((int[]){__VA_ARGS__}, sizeof(int[]){__VA_ARGS__} / sizeof(int), winner)

static Mistakes picked(void)
{
    Mistakes mistakes;
    review_pick_mistakes(&review, &mistakes);
    return mistakes;
}

static const char *plies_picked(Mark side)
{
    static char plies[64];
    plies[0] = '\0';
    for (int ply = 0; ply < review.move_count; ply++)
        if (picked().at[ply] != MISTAKE_NONE && mark_of_move(ply) == side)
            snprintf(plies + strlen(plies), sizeof plies - strlen(plies), *plies ? " %d" : "%d",
                     ply);
    return plies;
}

TEST(each_side_gets_its_three_largest_drops)
{
    NOTE(MARK_NONE, 50, 45, 80, 40, 40);
    assert_string_equal(plies_picked(MARK_X), "2");
    assert_string_equal(plies_picked(MARK_O), "1");
    assert_int_equal(picked().at[2], MISTAKE_ESTIMATED);

    NOTE(MARK_NONE, 90, 70, 90, 40, 90, 50, 90, 60, 90);
    assert_string_equal(plies_picked(MARK_X), "2 4 6");
}

TEST(a_losers_drops_count_as_shares_of_what_was_left)
{
    NOTE(MARK_O, 90, 60, 90, 55, 90, 50, 50, 36, 36, 22, 22, 14, 14, 0);
    assert_string_equal(plies_picked(MARK_X), "2 4 12");
    NOTE(MARK_O, 50, 45, 45, 20, 20, 10, 10, 0);
    assert_string_equal(plies_picked(MARK_X), "2 4 6");
}

TEST(larger_drops_that_were_forgiven_do_not_crowd_out_the_one_that_lasted)
{
    NOTE(MARK_O, 90, 0, 90, 0, 90, 0, 90, 5, 5, 0);
    assert_string_equal(plies_picked(MARK_X), "2 4 6");
    assert_int_equal(picked().decisive, 6);
}

TEST(no_move_in_a_hopeless_position_has_a_better_one)
{
    NOTE(MARK_O, 12, 9, 9, 0, 0, 0);
    assert_string_equal(plies_picked(MARK_X), "0");
    NOTE(MARK_O, 9, 6, 6, 0, 0, 0);
    assert_string_equal(plies_picked(MARK_X), "4");
    assert_int_equal(picked().at[4], MISTAKE_TOO_LATE);
}

TEST(a_loser_without_a_drop_is_shown_one_move)
{
    NOTE(MARK_X, 100, 100, 100, 100, 100, 100);
    assert_string_equal(plies_picked(MARK_O), "1");
    assert_int_equal(picked().at[1], MISTAKE_TOO_LATE);
    NOTE(MARK_O, 50, 50, 50, 50, 50);
    assert_string_equal(plies_picked(MARK_X), "2");
    assert_int_equal(picked().at[2], MISTAKE_GAVE_UP);
    NOTE(MARK_X, 50, 50);
    assert_string_equal(plies_picked(MARK_O), "");
}

TEST(a_given_opening_is_blamed_last_and_set_up_stones_never)
{
    NOTE(MARK_O, 50, 10, 60, 20, 20, 0);
    review.opening_count = 3;
    assert_string_equal(plies_picked(MARK_X), "4");
    assert_string_equal(plies_picked(MARK_O), "");
    review.opening_count = 5;
    assert_string_equal(plies_picked(MARK_X), "0 2 4");
    review.set_up_count = 3;
    assert_string_equal(plies_picked(MARK_X), "4");
}

TEST(it_opens_on_the_move_that_decided_the_round)
{
    NOTE(MARK_O, 83, 66, 66, 66, 66, 0);
    assert_int_equal(picked().decisive, 4);
    NOTE(MARK_O, 90, 5, 50, 50, 50, 0); // the largest drop was forgiven
    assert_int_equal(picked().decisive, 4);
    NOTE(MARK_O, 60, 4, 4, 4, 4, 0); // the last drop only ended what was hopeless
    assert_int_equal(picked().decisive, 0);

    NOTE(MARK_NONE, 50, 10, 50, 50);
    review.reader = MARK_O;
    assert_int_equal(picked().decisive, 1);
    review.reader = MARK_X;
    assert_int_equal(picked().decisive, 0);
}

TEST(a_part_of_a_review_names_only_what_is_serious)
{
    NOTE(MARK_O, 60, 10, 10, 9, 70, 50, 50, 49);
    review.first_ply = 5;
    assert_string_equal(plies_picked(MARK_X), "");
    review.first_ply = 4;
    assert_string_equal(plies_picked(MARK_X), "4");
}

// Whole rounds

enum { LONGEST_ROUND = 24 };

static Oracle oracle;
static Advice advices[LONGEST_ROUND];

// Without a searcher, the round is on 3x3.
static void review_round(Searcher *searcher, const Board *round, uint64_t nodes)
{
    review = (Review){round->rules, round->winner, .first_ply = round->move_count,
                      .move_count = round->move_count};
    AdviceRequest request = {*round, MAX_CANDIDATES, .is_review = true, .has_move = true};
    for (int ply = round->move_count - 1; ply >= 0; ply--) {
        board_rewind(&request.board, ply);
        request.sequel.played = round->moves[ply];
        if (searcher != NULL)
            advice_search(searcher, &request, (Budget){.nodes = nodes}, &advices[ply]);
        else
            advice_look_up(&oracle, &request, &advices[ply]);
        review_add_note(&review, &advices[ply]);
        const Analysis *found = &advices[ply].analysis;
        request.has_sequel = true;
        request.sequel =
            (Sequel){NO_CELL, found->verdict, found->choices[0].plies, found->chance, found->line};
    }
}

static void check_3x3_round(Board *round, void *count)
{
    if (!board_is_over(round))
        return;
    review_round(NULL, round, 0);
    Mistakes mistakes = picked();
    assert_true(mistakes.is_proved);
    for (int ply = 0; ply < round->move_count; ply++) {
        const Advice *advice = &advices[ply];
        bool is_worse = advice->played.choice.verdict != advice->analysis.verdict;
        assert_int_equal(mistakes.at[ply] != MISTAKE_NONE, is_worse);
        ReasonKind kind = advice->played.reason.kind;
        assert_int_equal(kind == REASON_FORK || kind == REASON_WINS, is_worse);
        *(int *)count += is_worse;
    }
}

TEST(every_3x3_mistake_is_named_and_comes_down_to_a_line_or_a_fork)
{
    int count = 0;
    oracle_solve(&oracle);
    for_each_3x3_position(check_3x3_round, &count);
    assert_true(count > 1000);

    Board round = position_after(TIC_TAC_TOE, "b2 b1 a1 c3 a3 a2 c1");
    review_round(NULL, &round, 0);
    const Reason *reason = &advices[1].played.reason;
    assert_int_equal(reason->subject, SUBJECT_LATER_REPLY);
    assert_int_equal(reason->kind, REASON_FORK);
    assert_int_equal(reason->lead_up.cells[0], cell_named(TIC_TAC_TOE, "a1"));
}

static void assert_one_answer(const Board *round, int ply)
{
    const Advice *advice = &advices[ply];
    Board board = *round;
    board_rewind(&board, ply);
    assert_well_formed(&board, &advice->analysis);
    assert_line_blocks(board, &advice->analysis.line);
    assert_int_equal(advice->candidates[0].choice.cell, advice->analysis.choices[0].cell);
    assert_int_equal(advice->candidates[0].chance, advice->analysis.chance);
    for (int i = 0; i < advice->count; i++) {
        assert_true(advice->candidates[i].chance <= advice->analysis.chance);
        if (advice->candidates[i].choice.cell == round->moves[ply])
            assert_int_equal(advice->candidates[i].chance, advice->played.chance);
    }
    if (ply + 1 < round->move_count && advice->played.choice.verdict == VERDICT_UNKNOWN)
        assert_int_equal(advice->played.chance, CHANCE_WON - advices[ply + 1].analysis.chance);
}

TEST(a_review_has_one_answer_and_the_judge_of_its_mistakes_agrees)
{
    enum { NODES = 10000 };
    Searcher *searcher = searcher_new();
    Board round = position_after(GOMOKU, "h8 g9 i9 g7 g8 f8 i8 h6 i5 j8 h9 i7 k9 f7 h7 g6 j9 l9 f6 "
                                         "e8 g5 h5 d9 i4");
    review_round(searcher, &round, NODES);
    Mistakes mistakes = picked();
    assert_int_equal(mark_of_move(mistakes.decisive), MARK_X);
    for (int ply = 0; ply < round.move_count; ply++) {
        assert_one_answer(&round, ply);
        const Candidate *best = &advices[ply].candidates[0];
        if (mistakes.at[ply] == MISTAKE_NONE)
            continue;
        assert_int_not_equal(advices[ply].played.reason.kind, REASON_NONE);
        assert_false(chance_is_hopeless(best->chance));
        if (best->choice.verdict != VERDICT_UNKNOWN)
            continue;
        Puzzle puzzle = {round, .solutions = {1, {(uint16_t)best->choice.cell}}};
        board_rewind(&puzzle.board, ply);
        Judgement judgement;
        attempt_judge(searcher, &puzzle, best->choice.cell, (Budget){.nodes = NODES}, &judgement);
        assert_int_equal(judgement.grade, GRADE_RIGHT);
    }
    searcher_free(searcher);
}

static Reason reason_at(Searcher *searcher, Rules rules, const char *moves, int ply)
{
    Board round = position_after(rules, moves);
    review_round(searcher, &round, 2000);
    return advices[ply].played.reason;
}

TEST(a_mistake_says_what_it_allows_or_misses)
{
    Searcher *searcher = searcher_new();
    Reason reason = reason_at(searcher, GOMOKU, "h8 i9 h7 h6 j8 i8 k9 i6 l10 i7 i5 i10", 8);
    assert_int_equal(reason.subject, SUBJECT_REPLY);
    assert_true(reason.kind == REASON_FORK && reason.is_open_four);
    assert_int_equal(reason.cell, cell_named(GOMOKU, "i7"));
    assert_int_equal(advices[9].played.reason.kind, REASON_NONE);

    reason = reason_at(searcher, GOMOKU, "a1 a9 b1 b9 c1 c9 d1 d9 h8 e9", 8);
    assert_int_equal(reason.subject, SUBJECT_MISSED);
    assert_int_equal(reason.kind, REASON_WINS);
    assert_int_equal(reason.cell, cell_named(GOMOKU, "e1"));
    searcher_free(searcher);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_side_gets_its_three_largest_drops),
        cmocka_unit_test(a_losers_drops_count_as_shares_of_what_was_left),
        cmocka_unit_test(larger_drops_that_were_forgiven_do_not_crowd_out_the_one_that_lasted),
        cmocka_unit_test(no_move_in_a_hopeless_position_has_a_better_one),
        cmocka_unit_test(a_loser_without_a_drop_is_shown_one_move),
        cmocka_unit_test(a_given_opening_is_blamed_last_and_set_up_stones_never),
        cmocka_unit_test(it_opens_on_the_move_that_decided_the_round),
        cmocka_unit_test(a_part_of_a_review_names_only_what_is_serious),
        cmocka_unit_test(every_3x3_mistake_is_named_and_comes_down_to_a_line_or_a_fork),
        cmocka_unit_test(a_review_has_one_answer_and_the_judge_of_its_mistakes_agrees),
        cmocka_unit_test(a_mistake_says_what_it_allows_or_misses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
