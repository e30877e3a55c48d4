#include "positions.h"
#include "solver.h"
#include "unit.h"

static Analysis solve(Solver *solver, const Board *board, uint64_t nodes)
{
    Analysis analysis;
    assert_true(solver_can_try(board));
    solver_analyze(solver, board, (Budget){.nodes = nodes}, &analysis);
    assert_well_formed(board, &analysis);
    assert_int_equal(analysis.count, rules_cell_count(board->rules) - board->move_count);
    return analysis;
}

static void check_exact(Board *board, void *solver)
{
    if (board_is_over(board))
        return;
    Analysis analysis = solve(solver, board, UINT64_MAX);
    assert_int_equal(analysis.verdict, analysis.choices[0].verdict);
    for (int i = 0; i < analysis.count; i++) {
        Choice exact = brute_force(board, analysis.choices[i].cell);
        assert_memory_equal(&analysis.choices[i], &exact, sizeof exact);
    }
}

TEST(every_3x3_position_is_solved_exactly)
{
    Solver *solver = solver_new();
    for_each_3x3_position(check_exact, solver);
    solver_free(solver);
}

TEST(random_endgames_are_solved_exactly)
{
    Solver *solver = solver_new();
    Random random = {2};
    for (int solved = 0; solved < 300;) {
        Board board = random_quiet_position(&random, random_rules(&random, 7), 9);
        if (rules_cell_count(board.rules) - board.move_count > 10)
            continue;
        check_exact(&board, solver);
        solved++;
    }
    solver_free(solver);
}

// Short lines on long boards, where overlines are common and a forced move can hurt.
TEST(exact_endgames_are_solved_exactly)
{
    static const Rules BOARDS[] = {{4, 4, 3, true, false},
                                   {7, 3, 3, true, false},
                                   {6, 3, 3, true, false},
                                   {7, 4, 4, true, false}};
    Solver *solver = solver_new();
    Random random = {8};
    int changed_by_the_rule = 0;
    for (int i = 0; i < 400; i++) {
        Board board = random_endgame(&random, BOARDS[i % 4], 9);
        check_exact(&board, solver);
        Verdict exact = solve(solver, &board, UINT64_MAX).verdict;
        board.rules.exact = false;
        changed_by_the_rule += solve(solver, &board, UINT64_MAX).verdict != exact;
    }
    assert_in_range(changed_by_the_rule, 20, 400);
    solver_free(solver);
}

// Too deep for brute force, but a position's worth must be that of its best move's reply, reversed.
TEST(deep_verdicts_agree_with_those_one_move_later)
{
    Solver *solver = solver_new();
    Random random = {3};
    for (int i = 0; i < 60; i++) {
        bool exact = i >= 40;
        Board board =
            random_quiet_position(&random, (Rules){6, 5, 4, exact, false}, exact ? 16 : 22);
        Analysis analysis = solve(solver, &board, UINT64_MAX);
        Choice choice = analysis.choices[random_below(&random, analysis.count)];
        if (choice.verdict == VERDICT_UNKNOWN)
            continue;
        board_play(&board, choice.cell);
        Choice reply = solve(solver, &board, UINT64_MAX).choices[0];
        assert_int_equal(reply.verdict, VERDICT_WIN + VERDICT_LOSS - choice.verdict);
        assert_int_equal(reply.plies, choice.verdict == VERDICT_DRAW ? 0 : choice.plies - 1);
    }
    solver_free(solver);
}

TEST(a_search_cut_short_claims_nothing_false)
{
    Solver *solver = solver_new();
    Board board = position_after((Rules){4, 3, 3, false, false}, "a1 d3");
    for (uint64_t nodes = 0; nodes < 40; nodes++) {
        Analysis analysis = solve(solver, &board, nodes);
        assert_sound(&board, &analysis);
    }
    solver_free(solver);
}

TEST(the_published_values_are_proved)
{
    static const struct {
        Rules rules;
        Verdict verdict;
    } PUBLISHED[] = {
        {{3, 3, 3, false, false}, VERDICT_DRAW}, {{4, 4, 4, false, false}, VERDICT_DRAW},
        {{5, 4, 4, false, false}, VERDICT_DRAW}, {{5, 5, 4, false, false}, VERDICT_DRAW},
        {{5, 5, 5, false, false}, VERDICT_DRAW}, {{6, 6, 5, false, false}, VERDICT_DRAW},
        {{4, 3, 3, false, false}, VERDICT_WIN},  {{4, 4, 3, false, false}, VERDICT_WIN},
        {{6, 5, 4, false, false}, VERDICT_WIN},  {{6, 6, 4, false, false}, VERDICT_WIN},
    };
    Solver *solver = solver_new();
    for (size_t i = 0; i < sizeof PUBLISHED / sizeof *PUBLISHED; i++) {
        Board board = position_after(PUBLISHED[i].rules, "");
        assert_int_equal(solve(solver, &board, 400000).verdict, PUBLISHED[i].verdict);
    }
    solver_free(solver);
}

TEST(only_live_cells_count_towards_the_limit)
{
    Board board = position_after((Rules){8, 8, 5, false, false}, "");
    assert_true(solver_can_try(&board));
    board = position_after((Rules){13, 5, 5, false, false}, "");
    assert_false(solver_can_try(&board));

    // Only the rows are long enough here, and the first holds both marks.
    Solver *solver = solver_new();
    board = position_after((Rules){16, 5, 16, false, false}, "a1 b1");
    assert_int_equal(solve(solver, &board, UINT64_MAX).verdict, VERDICT_DRAW);
    solver_free(solver);
}

TEST(earlier_questions_do_not_change_an_answer)
{
    Solver *solver = solver_new();
    Board board = position_after((Rules){6, 5, 4, false, false}, "");
    Analysis first = solve(solver, &board, 2000);
    assert_int_equal(first.verdict, VERDICT_UNKNOWN);
    assert_int_equal(solve(solver, &board, 50000).verdict, VERDICT_WIN);
    Analysis again = solve(solver, &board, 2000);
    assert_same_analysis(&first, &again);
    solver_free(solver);
}

TEST(the_callback_stops_a_search)
{
    Solver *solver = solver_new();
    Board board = position_after((Rules){8, 8, 5, false, false}, "");
    int calls_left = 3;
    Analysis analysis;
    solver_analyze(solver, &board, (Budget){UINT64_MAX, stop_after_countdown, &calls_left},
                   &analysis);
    assert_int_equal(calls_left, -1);
    assert_int_equal(analysis.verdict, VERDICT_UNKNOWN);
    assert_well_formed(&board, &analysis);
    solver_free(solver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_3x3_position_is_solved_exactly),
        cmocka_unit_test(random_endgames_are_solved_exactly),
        cmocka_unit_test(exact_endgames_are_solved_exactly),
        cmocka_unit_test(deep_verdicts_agree_with_those_one_move_later),
        cmocka_unit_test(a_search_cut_short_claims_nothing_false),
        cmocka_unit_test(the_published_values_are_proved),
        cmocka_unit_test(only_live_cells_count_towards_the_limit),
        cmocka_unit_test(earlier_questions_do_not_change_an_answer),
        cmocka_unit_test(the_callback_stops_a_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
