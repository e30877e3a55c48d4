// The threat search is meant for boards that nothing can check. So it is checked on small ones,
// against the solver, with which it shares only the rules.
#include "positions.h"
#include "prover.h"
#include "solver.h"
#include "unit.h"

#include <stdlib.h>

static SearchState *start_search(SearchState *search, const Board *board)
{
    position_load(&search->position, board);
    search->meter = (Meter){.budget = {.nodes = 5000}};
    meter_start_stage(&search->meter, WHOLE_BUDGET);
    return search;
}

// Returns whether the solver could settle the claim. It fails if the claim is false.
static bool confirm(Solver *solver, Board board, Choice claim)
{
    if (claim.verdict == VERDICT_UNKNOWN)
        return false;
    board_play(&board, claim.cell);
    Analysis reply;
    solver_analyze(solver, &board, (Budget){.nodes = 3000}, &reply);
    if (reply.verdict == VERDICT_UNKNOWN)
        return false;
    assert_int_equal(reply.verdict, claim.verdict == VERDICT_WIN ? VERDICT_LOSS : VERDICT_WIN);
    assert_true(reply.choices[0].plies < claim.plies);
    return true;
}

TEST(the_solver_confirms_what_the_prover_claims)
{
    static const Rules BOARDS[] = {
        {6, 5, 4, false}, {7, 6, 4, false}, {8, 8, 5, false}, {9, 7, 5, false}};
    SearchState *search = search_new();
    Solver *solver = solver_new();
    Random random = {7};
    int wins = 0;
    int losses = 0;
    for (int i = 0; i < 400; i++) {
        Rules rules = BOARDS[i % 4];
        rules.exact = i >= 200;
        int empty = rules_cell_count(rules) * (50 + random_below(&random, 30)) / 100;
        Board board = random_quiet_position(&random, rules, empty);
        wins += confirm(solver, board, prover_find_win(start_search(search, &board)));

        CellList moves;
        Choice choices[BOARD_MAX_CELLS];
        board_empty_cells(&board, &moves);
        prover_find_losses(start_search(search, &board), &moves, choices);
        losses += confirm(solver, board, choices[moves.count / 2]);
    }
    assert_in_range(wins, 60, 400);
    assert_in_range(losses, 60, 400);
    solver_free(solver);
    search_free(search);
}

static bool confirm_by_brute_force(Board *board, Choice claim)
{
    if (claim.verdict == VERDICT_UNKNOWN)
        return false;
    Choice truth = brute_force(board, claim.cell);
    assert_int_equal(claim.verdict, truth.verdict);
    assert_true(claim.plies >= truth.plies);
    return true;
}

TEST(brute_force_confirms_what_the_prover_claims_under_the_exact_rule)
{
    static const Rules BOARDS[] = {
        {5, 4, 3, true}, {7, 3, 3, true}, {7, 4, 4, true}, {8, 6, 5, true}};
    SearchState *search = search_new();
    Random random = {9};
    int long_wins = 0;
    int losses = 0;
    for (int i = 0; i < 600; i++) {
        Board board = random_endgame(&random, BOARDS[i % 4], 8);
        Choice win = prover_find_win(start_search(search, &board));
        long_wins += win.plies > 1;
        if (confirm_by_brute_force(&board, win))
            continue;
        CellList moves;
        Choice choices[BOARD_MAX_CELLS];
        board_empty_cells(&board, &moves);
        prover_find_losses(start_search(search, &board), &moves, choices);
        for (int move = 0; move < moves.count; move++)
            losses += confirm_by_brute_force(&board, choices[move]);
    }
    assert_in_range(long_wins, 20, 600);
    assert_in_range(losses, 200, 600 * 8);
    search_free(search);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_solver_confirms_what_the_prover_claims),
        cmocka_unit_test(brute_force_confirms_what_the_prover_claims_under_the_exact_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
