#include "unit.h"

#include "study/review.h"
#include "text.h"

enum { BETTER = 99 };

static Snapshot game;
static Review review;

// Move n is played in cell n, and the last one ends the round. Every chance is X's.
static void judge(const int *chances, size_t count, Mark loser)
{
    game = (Snapshot){.winner = mark_other(loser)};
    review = (Review){.round = &game};
    game.moves.count = review.position_count = review.judged = (int)count;
    for (int ply = 0; ply < (int)count; ply++) {
        Analysis *position = &review.positions[ply];
        game.moves.items[ply] = ply;
        position->best = BETTER;
        position->chance = mark_of_ply(ply) == MARK_X ? chances[ply] : CHANCE_WON - chances[ply];
        if (position->chance == CHANCE_LOST)
            position->verdict = VERDICT_LOSS;
    }
    review.positions[count - 1].best = (int)count - 1;
}

#define JUDGE(loser, ...) judge((int[]){__VA_ARGS__}, COUNT_OF(((int[]){__VA_ARGS__})), loser)

static const char *plies_picked(Mark side)
{
    static char plies[64];
    Mistakes mistakes = mistakes_pick(&review);
    plies[0] = '\0';
    for (int ply = 0; ply < game.moves.count; ply++)
        if (mistakes.at[ply] != MISTAKE_NONE && mark_of_ply(ply) == side)
            text_append(plies, sizeof plies, *plies ? " %d" : "%d", ply);
    return plies;
}

TEST(each_side_gets_its_own_serious_drops)
{
    JUDGE(MARK_NONE, 50, 45, 80, 40, 40);
    assert_string_equal(plies_picked(MARK_X), "2");
    assert_string_equal(plies_picked(MARK_O), "1");
    assert_int_equal(mistakes_at(&review, 2), MISTAKE_ESTIMATED);
}

TEST(only_the_three_largest_are_named)
{
    JUDGE(MARK_NONE, 90, 70, 90, 40, 90, 50, 90, 60, 90);
    assert_string_equal(plies_picked(MARK_X), "2 4 6");
}

TEST(the_turn_of_a_lost_round_displaces_a_larger_drop)
{
    JUDGE(MARK_X, 90, 60, 90, 55, 90, 50, 50, 36, 36, 22, 22, 14, 14, 0);
    assert_string_equal(plies_picked(MARK_X), "2 4 12");
}

TEST(a_small_drop_counts_for_a_loser_who_had_little_left)
{
    JUDGE(MARK_X, 50, 45, 45, 20, 20, 10, 10, 0);
    assert_string_equal(plies_picked(MARK_X), "2 4 6");
}

TEST(a_slow_loss_still_has_a_move_to_point_to)
{
    JUDGE(MARK_X, 9, 6, 6, 2, 2, 0);
    assert_string_equal(plies_picked(MARK_X), "2");
}

TEST(the_suggested_move_is_no_mistake)
{
    JUDGE(MARK_NONE, 80, 20, 20);
    review.positions[0].best = 0;
    assert_string_equal(plies_picked(MARK_X), "");
}

TEST(a_round_lost_from_the_start_has_no_better_move)
{
    JUDGE(MARK_O, 100, 100, 100, 100, 100);
    assert_string_equal(plies_picked(MARK_O), "1");
    assert_int_equal(mistakes_at(&review, 1), MISTAKE_HOPELESS);
}

TEST(who_resigns_a_sound_round_is_shown_the_last_move)
{
    JUDGE(MARK_X, 50, 50, 50, 50);
    assert_string_equal(plies_picked(MARK_X), "2");
    assert_int_equal(mistakes_at(&review, 2), MISTAKE_GAVE_UP);
}

TEST(a_side_that_never_moved_made_no_mistake)
{
    JUDGE(MARK_O, 50);
    assert_string_equal(plies_picked(MARK_O), "");
}

TEST(a_given_opening_is_blamed_only_if_nothing_else_is_left)
{
    JUDGE(MARK_X, 50, 10, 60, 20, 20, 0);
    game.opening_count = 3;
    assert_string_equal(plies_picked(MARK_X), "4");
    assert_string_equal(plies_picked(MARK_O), "");
    game.opening_count = 5;
    assert_string_equal(plies_picked(MARK_X), "0 2 4");
}

TEST(it_opens_on_the_move_that_decided_the_round)
{
    JUDGE(MARK_X, 83, 66, 66, 66, 66, 0);
    assert_int_equal(mistakes_decisive(&review, MARK_X), 4);
    assert_int_equal(mistakes_decisive(&review, MARK_O), 4);

    // The largest drop was forgiven.
    JUDGE(MARK_X, 90, 5, 50, 50, 50, 0);
    assert_int_equal(mistakes_decisive(&review, MARK_X), 4);

    // The last drop only ended what was hopeless.
    JUDGE(MARK_X, 60, 4, 4, 4, 4, 0);
    assert_int_equal(mistakes_decisive(&review, MARK_X), 0);
}

TEST(a_part_of_a_review_names_only_what_is_serious)
{
    JUDGE(MARK_X, 60, 10, 10, 9, 70, 50, 50, 50);
    review.judged = 3;
    assert_int_equal(mistakes_decisive(&review, MARK_X), NO_PLY);
    review.judged = 4;
    assert_string_equal(plies_picked(MARK_X), "4");
}

static Analysis with_choices(int count, int losing)
{
    Analysis analysis = {0};
    for (int cell = 0; cell < count; cell++)
        analysis.cells[cell] = (MoveValue){cell < losing ? VERDICT_LOSS : VERDICT_UNKNOWN, 0, true};
    return analysis;
}

TEST(the_fewer_of_the_saving_and_the_losing_cells_are_marked)
{
    static const int CASES[][4] = {
        // choices, of which losing; then the marks for saving and for losing
        {200, 197, 3, 0}, {200, 3, 0, 3},   {200, 200, 0, 0}, {200, 110, 0, 0},
        {200, 0, 0, 0},   {200, 187, 0, 0}, {20, 15, 5, 0},   {9, 7, 2, 7},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Analysis analysis = with_choices(CASES[i][0], CASES[i][1]);
        assert_int_equal(analysis_cells_with(&analysis, MARKER_SAVES).count, CASES[i][2]);
        assert_int_equal(analysis_cells_with(&analysis, MARKER_LOSES).count, CASES[i][3]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_side_gets_its_own_serious_drops),
        cmocka_unit_test(only_the_three_largest_are_named),
        cmocka_unit_test(the_turn_of_a_lost_round_displaces_a_larger_drop),
        cmocka_unit_test(a_small_drop_counts_for_a_loser_who_had_little_left),
        cmocka_unit_test(a_slow_loss_still_has_a_move_to_point_to),
        cmocka_unit_test(the_suggested_move_is_no_mistake),
        cmocka_unit_test(a_round_lost_from_the_start_has_no_better_move),
        cmocka_unit_test(who_resigns_a_sound_round_is_shown_the_last_move),
        cmocka_unit_test(a_side_that_never_moved_made_no_mistake),
        cmocka_unit_test(a_given_opening_is_blamed_only_if_nothing_else_is_left),
        cmocka_unit_test(it_opens_on_the_move_that_decided_the_round),
        cmocka_unit_test(a_part_of_a_review_names_only_what_is_serious),
        cmocka_unit_test(the_fewer_of_the_saving_and_the_losing_cells_are_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
