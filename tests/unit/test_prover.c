// The prover is meant for boards that nothing can solve. So it is checked on small ones, against
// the solver and brute force, and on large ones by playing its proofs against every legal defence.
#include "positions.h"
#include "prover.h"
#include "searcher.h"
#include "self_check.h"
#include "solver.h"
#include "unit.h"

#include <stdlib.h>

static const ProofKind KINDS[] = {PROOF_ANY, PROOF_BY_FOURS, PROOF_SHORTEST};

static SearchState *start_search(SearchState *search, const Board *board)
{
    search_begin(search, board, (Budget){.nodes = SELF_CHECKS ? 1000 : 5000});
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
    static const Rules BOARDS[] = {{6, 5, 4, false, false},
                                   {7, 6, 4, false, false},
                                   {8, 8, 5, false, false},
                                   {9, 7, 5, false, false}};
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
        ProofRequest request = {KINDS[i % 3], .first = NO_CELL};
        wins += confirm(solver, board, prover_find_win(start_search(search, &board), request));

        CellList moves;
        Choice choices[BOARD_MAX_CELLS];
        board_empty_cells(&board, &moves);
        prover_find_losses(start_search(search, &board), &moves, MAX_PLY, choices);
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

// Returns the number of wins that take more than a move.
static int check_endgame(SearchState *search, Board *board, int *losses)
{
    CellList moves;
    board_empty_cells(board, &moves);
    int long_wins = 0;
    for (int i = 0; i < 3; i++) {
        ProofRequest request = {KINDS[i], .first = NO_CELL};
        Choice win = prover_find_win(start_search(search, board), request);
        confirm_by_brute_force(board, win);
        long_wins += win.plies > 1;
        request.first = moves.cells[i];
        confirm_by_brute_force(board, prover_find_win(start_search(search, board), request));
    }
    Choice choices[BOARD_MAX_CELLS];
    CellList wins;
    board_winning_moves(board, board_turn(board), &wins);
    if (wins.count == 0) {
        prover_find_losses(start_search(search, board), &moves, MAX_PLY, choices);
        for (int i = 0; i < moves.count; i++)
            *losses += confirm_by_brute_force(board, choices[i]);
    }
    return long_wins;
}

TEST(brute_force_confirms_every_kind_of_proof)
{
    static const Rules BOARDS[] = {{.width = 5, .height = 4, .in_a_row = 3},
                                   {.width = 7, .height = 3, .in_a_row = 3},
                                   {.width = 7, .height = 4, .in_a_row = 4},
                                   {.width = 8, .height = 6, .in_a_row = 5}};
    SearchState *search = search_new();
    Random random = {9};
    int long_wins = 0;
    int losses = 0;
    for (int i = 0; i < 800; i++) {
        Rules rules = BOARDS[i % 4];
        rules.exact = i >= 200 || rules.in_a_row == 3;
        Board board = random_endgame(&random, rules, 8);
        long_wins += check_endgame(search, &board, &losses);
    }
    assert_in_range(long_wins, 60, 800 * 3);
    assert_in_range(losses, 200, 800 * 8);
    search_free(search);
}

// Plays a proof out. The prover only names the attacker's moves; the rules judge everything.
typedef struct {
    SearchState *search;
    Board board;
    ProofKind kind;
} Replay;

static bool is_legal(Replay *replay, int cell)
{
    return board_check_move(&replay->board, cell) == MOVE_LEGAL;
}

static int winning_cell(Replay *replay, Mark mark)
{
    CellList cells;
    board_winning_moves(&replay->board, mark, &cells);
    return cells.count > 0 ? cells.cells[0] : NO_CELL;
}

static void replay_move(Replay *replay, int cell, void (*next)(Replay *, int), int plies)
{
    assert_true(is_legal(replay, cell));
    board_play(&replay->board, cell);
    position_play(&replay->search->position, cell);
    next(replay, plies - 1);
    position_undo(&replay->search->position);
    board_rewind(&replay->board, replay->board.move_count - 1);
}

static void replay_attack(Replay *replay, int plies);

static void replay_defences(Replay *replay, int plies)
{
    Mark defender = board_turn(&replay->board);
    assert_false(board_is_over(&replay->board));
    assert_int_equal(winning_cell(replay, defender), NO_CELL);
    assert_true(plies >= 2);
    int block = winning_cell(replay, mark_opponent(defender));
    for (int cell = 0; cell < rules_cell_count(replay->board.rules); cell++)
        if ((block == NO_CELL || cell == block) && is_legal(replay, cell))
            replay_move(replay, cell, replay_attack, plies);
}

static void replay_attack(Replay *replay, int plies)
{
    if (winning_cell(replay, board_turn(&replay->board)) != NO_CELL)
        return;
    meter_start_nodes(&replay->search->meter, 1000000);
    ProofRequest request = {replay->kind, NO_CELL, (plies + 1) / 2, false};
    Choice win = prover_find_win(replay->search, request);
    assert_int_equal(win.verdict, VERDICT_WIN);
    replay_move(replay, win.cell, replay_defences, win.plies);
}

// Returns whether there was a proof to replay.
static bool replay_proof(SearchState *search, const Board *board, ProofKind kind, int max_moves)
{
    Choice win = prover_find_win(start_search(search, board),
                                 (ProofRequest){kind, NO_CELL, max_moves, false});
    if (win.plies < 5)
        return false;
    replay_attack(&(Replay){search, *board, kind}, win.plies);
    return true;
}

TEST(a_proof_beats_every_defence)
{
    SearchState *search = search_new();
    Random random = {12};
    int proofs = 0;
    for (int i = 0; proofs < (SELF_CHECKS ? 6 : 90); i++) {
        Rules rules = {.width = 10, .height = 10, .in_a_row = 5, .exact = i % 2 == 1};
        Board board = random_quiet_position(&random, rules, 65 + i % 20);
        proofs += replay_proof(search, &board, KINDS[i % 3], 7);
    }
    search_free(search);
}

TEST(a_win_may_start_with_a_quiet_move)
{
    Board board = position_after(GOMOKU, "h8 a1 i9 o1");
    Searcher *searcher = searcher_new();
    Proof proof;
    Budget budget = {.nodes = 300000};
    searcher_prove(searcher, &board, (ProofRequest){PROOF_SHORTEST, .first = NO_CELL}, budget,
                   &proof);
    assert_int_equal(proof.choice.verdict, VERDICT_UNKNOWN);
    assert_false(proof.ran_out);
    searcher_prove(searcher, &board, (ProofRequest){PROOF_ANY, NO_CELL, 0, true}, budget, &proof);
    assert_int_equal(proof.choice.verdict, VERDICT_WIN);
    assert_int_equal(after_line(board, &proof.line).winner, MARK_X);
    searcher_free(searcher);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_solver_confirms_what_the_prover_claims),
        cmocka_unit_test(brute_force_confirms_every_kind_of_proof),
        cmocka_unit_test(a_proof_beats_every_defence),
        cmocka_unit_test(a_win_may_start_with_a_quiet_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
