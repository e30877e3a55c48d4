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
    SearchState *search = calloc(1, sizeof *search);
    Solver *solver = solver_new();
    position_init(&search->position);
    Random random = {7};
    int wins = 0;
    int losses = 0;
    for (int i = 0; i < 200; i++) {
        Rules rules = BOARDS[i % 4];
        int empty = rules_cell_count(rules) * (50 + random_below(&random, 30)) / 100;
        Board board = random_quiet_position(&random, rules, empty);
        wins += confirm(solver, board, prover_find_win(start_search(search, &board)));

        CellList moves;
        Choice choices[BOARD_MAX_CELLS];
        board_empty_cells(&board, &moves);
        prover_find_losses(start_search(search, &board), &moves, choices);
        losses += confirm(solver, board, choices[moves.count / 2]);
    }
    assert_in_range(wins, 30, 200);
    assert_in_range(losses, 30, 200);
    solver_free(solver);
    free(search);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_solver_confirms_what_the_prover_claims),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
