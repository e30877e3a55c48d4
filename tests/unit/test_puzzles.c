#include "unit.h"

#include "study/puzzles.h"

static const Rules RULES = {3, 3, 3, false, false};
static const Puzzle PUZZLE = {.moves = {2, {0, 1}}, .win_in = 2, .solution.line = {1, {4}}};
static const Snapshot ROUND = {.rules = {3, 3, 3, false, false}};
static Review review;

static Puzzles puzzles;

static void deliver(const Puzzle *puzzle)
{
    assert_true(puzzles_need_next(&puzzles));
    puzzles_handle_puzzle(&puzzles, puzzle);
    puzzles_advance(&puzzles);
}

static void attempt(Grade grade)
{
    assert_null(puzzles_play(&puzzles, 4));
    assert_false(puzzles_need_next(&puzzles));
    puzzles_handle_judgement(&puzzles, &(Judgement){.grade = grade});
}

// Returns the length of the puzzle after it.
static int play_one(Grade grade)
{
    deliver(&PUZZLE);
    attempt(grade);
    assert_null(puzzles_skip(&puzzles));
    return puzzles.win_in;
}

TEST(lengths_follow_the_results_within_their_bounds)
{
    puzzles_begin(&puzzles, RULES, 0, 0);
    assert_int_equal(play_one(GRADE_WRONG), 1);
    for (int length = 2; length <= 8; length++)
        assert_int_equal(play_one(GRADE_RIGHT), length);
    assert_int_equal(play_one(GRADE_RIGHT), 8);
    assert_int_equal(play_one(GRADE_UNPROVED), 7);

    puzzles_begin(&puzzles, RULES, 3, 0);
    assert_int_equal(play_one(GRADE_RIGHT), 3);
    assert_int_equal(play_one(GRADE_WRONG), 3);
}

TEST(a_length_that_the_board_lacks_is_not_asked_for_again)
{
    puzzles_begin(&puzzles, RULES, 0, 0);
    assert_int_equal(play_one(GRADE_RIGHT), 2);
    deliver(NULL);
    assert_int_equal(play_one(GRADE_RIGHT), 1);
    deliver(NULL);
    assert_int_equal(puzzles.stage, PUZZLE_ENDED);
    assert_non_null(puzzles_skip(&puzzles));
}

TEST(only_the_first_outcome_counts)
{
    puzzles_begin(&puzzles, RULES, 0, 0);
    deliver(&PUZZLE);
    attempt(GRADE_WRONG);
    attempt(GRADE_RIGHT);
    assert_int_equal(puzzles.stage, PUZZLE_SOLVED);
    assert_int_equal(puzzles.solved_count, 0);
    assert_int_equal(puzzles.win_in, 1);
}

TEST(the_next_puzzle_is_made_while_the_last_is_still_shown)
{
    puzzles_begin(&puzzles, RULES, 0, UINT64_MAX);
    deliver(&PUZZLE);
    assert_int_equal(puzzles.seed, 1); // 0 would be random
    attempt(GRADE_RIGHT);
    deliver(&PUZZLE);
    assert_int_equal(puzzles.stage, PUZZLE_SOLVED);
    assert_null(puzzles_skip(&puzzles));
    assert_true(puzzles_advance(&puzzles));
    assert_int_equal(puzzles.posed_count, 2);
}

TEST(nothing_can_be_done_while_a_move_is_judged)
{
    puzzles_begin(&puzzles, RULES, 0, 0);
    deliver(&PUZZLE);
    assert_null(puzzles_play(&puzzles, 4));
    assert_non_null(puzzles_play(&puzzles, 5));
    assert_non_null(puzzles_retry(&puzzles));
    assert_non_null(puzzles_show_solution(&puzzles));
    assert_non_null(puzzles_skip(&puzzles));
    assert_int_equal(puzzles.attempt, 4);
}

TEST(a_refusal_ends_the_wait_for_a_review)
{
    review_begin(&review, &ROUND);
    puzzles_begin_from_review(&puzzles, &review);
    assert_false(puzzles_advance(&puzzles));
    puzzles_handle_refusal(&puzzles, "busy");
    assert_true(puzzles_advance(&puzzles));
    assert_int_equal(puzzles.stage, PUZZLE_ENDED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_follow_the_results_within_their_bounds),
        cmocka_unit_test(a_length_that_the_board_lacks_is_not_asked_for_again),
        cmocka_unit_test(only_the_first_outcome_counts),
        cmocka_unit_test(the_next_puzzle_is_made_while_the_last_is_still_shown),
        cmocka_unit_test(nothing_can_be_done_while_a_move_is_judged),
        cmocka_unit_test(a_refusal_ends_the_wait_for_a_review),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
