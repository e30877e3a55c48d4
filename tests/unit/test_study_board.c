#include "unit.h"

#include "study/board.h"

static Snapshot game;
static StudyBoard board;
static Review review;

static int begin(void **state)
{
    (void)state;
    game = (Snapshot){
        .rules = {5, 5, 4, false, false}, .phase = PHASE_OVER, .moves = {4, {0, 1, 2, 3}}};
    review_begin(&review, &game);
    study_board_begin(&board, &review, false);
    return 0;
}

static void play(int cell)
{
    assert_null(study_board_play(&board, cell));
}

TEST(a_variation_stays_until_another_replaces_it)
{
    study_board_go_to(&board, 1);
    play(7);
    play(8);
    study_board_step(&board, -2);
    study_board_step(&board, 1);
    assert_true(study_board_in_variation(&board));
    study_board_step(&board, -2); // past its start, so the steps follow the round again
    study_board_step(&board, WIRE_MAX_CELLS);
    assert_false(study_board_in_variation(&board));
    assert_int_equal(board.ply, 4);
    study_board_go_to(&board, 1);
    play(7);
    assert_int_equal(board.line.count, 3);
    play(9);
    assert_int_equal(board.variation.moves.items[2], 9);
}

TEST(the_rounds_own_move_is_only_a_step)
{
    study_board_go_to(&board, 1);
    play(1);
    assert_false(study_board_in_variation(&board));
    assert_int_equal(board.line.count, 4);
    assert_non_null(study_board_play(&board, 0));
    assert_non_null(study_board_play(&board, 25));
}

TEST(a_variation_from_the_end_outlasts_a_look_at_the_round)
{
    study_board_go_to(&board, 4);
    play(9);
    study_board_step(&board, -WIRE_MAX_CELLS);
    assert_int_equal(board.ply, 0);
    study_board_step(&board, WIRE_MAX_CELLS);
    assert_int_equal(board.ply, 5);
}

TEST(set_up_stones_are_not_stepped_through)
{
    game.set_up_count = 3;
    study_board_go_to(&board, 0);
    assert_int_equal(board.ply, 3);
}

TEST(moves_after_the_end_of_play_are_dropped)
{
    study_board_go_to(&board, 4);
    play(9);
    play(10);
    WireRules rules = request_rules(game.rules);
    WireGame *ended = MESSAGE(Game, game, .rules = &rules, .phase = TTT__V1__GAME__PHASE__OVER,
                              .n_cells = 25, .cells = (Ttt__V1__Mark[25]){0}, .n_moves = 5,
                              .moves = (uint32_t[]){0, 1, 2, 3, 9}, .code = "");
    while (study_board_is_waiting(&board))
        assert_true(study_board_read(
            &board,
            MESSAGE(Response, response, .replayed = MESSAGE(Replayed, replayed, .game = ended))));
    assert_int_equal(board.line.count, 5);
    assert_int_equal(study_board_position(&board)->state, POSITION_FINAL);
    assert_non_null(study_board_play(&board, 11));
}

TEST(a_position_is_right_after_more_than_are_kept)
{
    study_board_go_to(&board, 4);
    for (int cell = 4; cell < 24; cell++)
        play(cell);
    for (int ply = 23; ply >= 0; ply--) {
        study_board_step(&board, -1);
        assert_int_equal(study_board_position(&board)->moves.count, ply);
    }
}

TEST(the_daemons_line_is_a_variation_even_where_the_round_followed_it)
{
    study_board_play_line(&board, &(CellList){3, {1, 2, 9}}, 1);
    for (int ply = 2; ply < 4; ply++) {
        assert_int_equal(board.ply, ply);
        assert_true(study_board_is_in_line(&board));
        study_board_step(&board, 1);
    }
    assert_false(study_board_is_in_line(&board));
    assert_int_equal(board.line.items[3], 9);
}

TEST(the_rounds_move_leads_back_from_a_line_that_has_followed_the_round)
{
    study_board_play_line(&board, &(CellList){3, {1, 9, 8}}, 1);
    play(2);
    study_board_step(&board, 1);
    assert_false(study_board_in_variation(&board));
    assert_int_equal(board.ply, 4);
}

TEST(a_position_that_is_reviewed_is_not_searched_again)
{
    study_board_go_to(&board, 2);
    assert_true(study_board_is_waiting(&board));
    review.judged = review.position_count;
    assert_false(study_board_is_waiting(&board));
    assert_ptr_equal(study_board_analysis(&board), &review.positions[2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_variation_stays_until_another_replaces_it, begin),
        cmocka_unit_test_setup(the_rounds_own_move_is_only_a_step, begin),
        cmocka_unit_test_setup(a_variation_from_the_end_outlasts_a_look_at_the_round, begin),
        cmocka_unit_test_setup(set_up_stones_are_not_stepped_through, begin),
        cmocka_unit_test_setup(moves_after_the_end_of_play_are_dropped, begin),
        cmocka_unit_test_setup(a_position_is_right_after_more_than_are_kept, begin),
        cmocka_unit_test_setup(the_daemons_line_is_a_variation_even_where_the_round_followed_it,
                               begin),
        cmocka_unit_test_setup(the_rounds_move_leads_back_from_a_line_that_has_followed_the_round,
                               begin),
        cmocka_unit_test_setup(a_position_that_is_reviewed_is_not_searched_again, begin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
