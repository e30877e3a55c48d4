#include "unit.h"

#include "study/puzzles.h"

static const Rules RULES = {3, 3, 3, false};
static const Puzzle PUZZLE = {.moves = {2, {0, 1}}, .win_in = 2, .solution.line = {1, {4}}};
static const Snapshot NO_GAME;
static Review review;

static Practice practice;

static void deliver(const Puzzle *puzzle)
{
    assert_true(practice_needs_puzzle(&practice));
    practice_take_puzzle(&practice, puzzle);
    practice_advance(&practice, &NO_GAME, &review);
}

static void attempt(Grade grade)
{
    assert_null(practice_play(&practice, 4));
    assert_false(practice_needs_puzzle(&practice));
    practice_take_judgement(&practice, &(Judgement){.grade = grade});
}

// Returns the length of the puzzle after it.
static int play_one(Grade grade)
{
    deliver(&PUZZLE);
    attempt(grade);
    assert_null(practice_skip(&practice));
    return practice.win_in;
}

TEST(lengths_follow_the_results_within_their_bounds)
{
    practice_begin(&practice, RULES, 0, 0);
    assert_int_equal(play_one(GRADE_WRONG), 1);
    for (int length = 2; length <= 8; length++)
        assert_int_equal(play_one(GRADE_RIGHT), length);
    assert_int_equal(play_one(GRADE_RIGHT), 8);
    assert_int_equal(play_one(GRADE_UNPROVED), 7);

    practice_begin(&practice, RULES, 3, 0);
    assert_int_equal(play_one(GRADE_RIGHT), 3);
    assert_int_equal(play_one(GRADE_WRONG), 3);
}

TEST(a_length_that_the_board_lacks_is_not_asked_for_again)
{
    practice_begin(&practice, RULES, 0, 0);
    assert_int_equal(play_one(GRADE_RIGHT), 2);
    deliver(NULL);
    assert_int_equal(play_one(GRADE_RIGHT), 1);
    deliver(NULL);
    assert_int_equal(practice.stage, PRACTICE_ENDED);
    assert_non_null(practice_skip(&practice));
}

TEST(only_the_first_outcome_counts)
{
    practice_begin(&practice, RULES, 0, 0);
    deliver(&PUZZLE);
    attempt(GRADE_WRONG);
    attempt(GRADE_RIGHT);
    assert_int_equal(practice.stage, PRACTICE_SOLVED);
    assert_int_equal(practice.solved_count, 0);
    assert_int_equal(practice.win_in, 1);
}

TEST(the_next_puzzle_is_made_while_the_last_is_still_shown)
{
    practice_begin(&practice, RULES, 0, UINT64_MAX);
    deliver(&PUZZLE);
    assert_int_equal(practice.seed, 1); // 0 would be random
    attempt(GRADE_RIGHT);
    deliver(&PUZZLE);
    assert_int_equal(practice.stage, PRACTICE_SOLVED);
    assert_null(practice_skip(&practice));
    assert_true(practice_advance(&practice, &NO_GAME, &review));
    assert_int_equal(practice.posed_count, 2);
}

TEST(nothing_can_be_done_while_a_move_is_judged)
{
    practice_begin(&practice, RULES, 0, 0);
    deliver(&PUZZLE);
    assert_null(practice_play(&practice, 4));
    assert_non_null(practice_play(&practice, 5));
    assert_non_null(practice_retry(&practice));
    assert_non_null(practice_show_solution(&practice));
    assert_non_null(practice_skip(&practice));
    assert_int_equal(practice.attempt, 4);
}

TEST(a_refusal_ends_the_wait_for_a_review)
{
    review.position_count = 1;
    practice_begin_from_review(&practice, RULES);
    assert_false(practice_advance(&practice, &NO_GAME, &review));
    practice_take_refusal(&practice, "busy");
    assert_true(practice_advance(&practice, &NO_GAME, &review));
    assert_int_equal(practice.stage, PRACTICE_ENDED);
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
