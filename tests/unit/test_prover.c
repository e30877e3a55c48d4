// The prover is meant for boards that nothing can solve. So it is checked on small ones, against
// the solver and brute force, and on large ones by playing its proofs against every legal defence.
#include "fouls.h"
#include "plain_renju.h"
#include "positions.h"
#include "prover.h"
#include "searcher.h"
#include "self_check.h"
#include "solver.h"
#include "threats.h"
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
        board_legal_moves(&board, &moves);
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
    board_legal_moves(board, &moves);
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

// Plays a proof out. The prover only names the attacker's moves; the rules judge everything, and
// under renju their plain statement.
typedef struct {
    SearchState *search;
    Board board;
    ProofKind kind;
    int forbidden_blocks;
} Replay;

static bool is_legal(Replay *replay, int cell)
{
    Board *board = &replay->board;
    if (board->cells[cell] != MARK_NONE)
        return false;
    return !board->rules.renju || board_turn(board) == MARK_O ||
           plain_renju_foul(board->cells, cell) == FOUL_NONE;
}

static int winning_cell(Replay *replay, Mark mark)
{
    Board *board = &replay->board;
    for (int cell = 0; cell < rules_cell_count(board->rules); cell++)
        if (board->cells[cell] == MARK_NONE &&
            (board->rules.renju ? plain_renju_wins(board->cells, cell, mark)
                                : board_completes_line(board, cell, mark)))
            return cell;
    return NO_CELL;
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
    replay->forbidden_blocks += block != NO_CELL && !is_legal(replay, block);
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

// Returns whether there was a proof of at least `min_plies` to replay.
static bool replay_proof(Replay *replay, int min_plies, int max_moves)
{
    Choice win = prover_find_win(start_search(replay->search, &replay->board),
                                 (ProofRequest){replay->kind, NO_CELL, max_moves, false});
    if (win.plies >= min_plies)
        replay_attack(replay, win.plies);
    return win.plies >= min_plies;
}

TEST(a_proof_beats_every_defence)
{
    Replay replay = {.search = search_new()};
    Random random = {12};
    for (int i = 0, proofs = 0; proofs < (SELF_CHECKS ? 6 : 90); i++) {
        Rules rules = {.width = 10, .height = 10, .in_a_row = 5, .exact = i % 2 == 1};
        replay.board = random_quiet_position(&random, rules, 65 + i % 20);
        replay.kind = KINDS[i % 3];
        proofs += replay_proof(&replay, 5, 7);
    }
    search_free(replay.search);
}

// Black's marks lie closer together than White's, so fouls are common. Nobody can win at once.
static Board random_renju_position(Random *random, int marks)
{
    Board board;
    board_init(&board, RENJU_RULES);
    for (int tries = 0; board.move_count < marks && tries < 1000; tries++) {
        Mark mark = board_turn(&board);
        int side = mark == MARK_X ? 8 : 10;
        int row = random_below(random, side);
        int cell = row * RENJU_SIDE + random_below(random, side);
        if (board.cells[cell] != MARK_NONE)
            continue;
        board_play(&board, cell);
        CellList wins;
        board_winning_moves(&board, mark, &wins);
        if (wins.count > 0)
            board_rewind(&board, board.move_count - 1);
    }
    return board;
}

TEST(a_proof_under_renju_beats_every_defence)
{
    Replay replay = {.search = search_new()};
    Random random = {13};
    int proofs[MARK_O + 1] = {0};
    for (int i = 0; i < (SELF_CHECKS ? 40 : 400); i++) {
        replay.board = random_renju_position(&random, 24 + i % 29);
        replay.kind = KINDS[i % 3];
        proofs[board_turn(&replay.board)] += replay_proof(&replay, 3, 6);
    }
    assert_true(proofs[MARK_X] >= 5 && proofs[MARK_O] >= 5);
    assert_true(SELF_CHECKS || replay.forbidden_blocks >= 20);
    search_free(replay.search);
}

// Of the moves that are said to lose, this plays out the one that holds longest.
TEST(a_loss_under_renju_cannot_be_avoided)
{
    Replay replay = {.search = search_new(), .kind = PROOF_ANY};
    Random random = {15};
    int losses[MARK_O + 1] = {0};
    for (int i = 0; i < (SELF_CHECKS ? 30 : 150); i++) {
        replay.board = random_renju_position(&random, 24 + i % 29);
        CellList moves;
        Choice choices[BOARD_MAX_CELLS];
        board_legal_moves(&replay.board, &moves);
        prover_find_losses(start_search(replay.search, &replay.board), &moves, 10, choices);
        Choice longest = choices[0];
        for (int move = 1; move < moves.count; move++)
            longest = choices[move].plies > longest.plies ? choices[move] : longest;
        if (longest.verdict == VERDICT_LOSS) {
            replay_move(&replay, longest.cell, replay_attack, longest.plies);
            losses[board_turn(&replay.board)]++;
        }
    }
    assert_true(losses[MARK_X] >= 3 && losses[MARK_O] >= 3);
    search_free(replay.search);
}

TEST(the_search_knows_the_same_fouls_as_the_plain_rules)
{
    SearchState *search = search_new();
    Random random = {14};
    int fouls = 0;
    int false_suspects = 0;
    for (int i = 0; i < 1000; i++) {
        Board board = random_renju_position(&random, 20 + i % 20 * 2);
        position_load(&search->position, &board);
        for (int cell = 0; cell < RENJU_CELLS; cell++) {
            if (board.cells[cell] != MARK_NONE)
                continue;
            bool is_foul = plain_renju_foul(board.cells, cell) != FOUL_NONE;
            assert_int_equal(fouls_forbid(&search->position, cell), is_foul);
            fouls += is_foul;
            false_suspects += !is_foul && fouls_is_suspect(&search->position, cell);
        }
    }
    assert_true(fouls >= 1000 && false_suspects >= 50);
    search_free(search);
}

// White's four can only be blocked by an overline. But that is the last cell, so the round is
// drawn.
TEST(white_has_no_win_if_black_runs_out_of_moves)
{
    // clang-format off
    static const char MARKS[] =
        "XXOOXXOOXXOOXXO"
        "OOXXOOOXOOXXOOX"
        "XXOOXXOOXXOOXXO"
        "OOXXOOXXOOXXOOX"
        "XXOOXXOOOXOOXXO"
        "OOXXOOXXXOXXOOX"
        "XXOOXXOOXXOOXXO"
        "OOXXOOO..XXXOOX"
        "XXOOXXOOXXOOXXO"
        "OOXXOOXXXOXXOOX"
        "XXOOXXOOXXOOXXO"
        "OOXXOOXXOOXXOOX"
        "XXOOXXOOXXOOXXO"
        "OOXXOOXXOOXXOOX"
        "XXOOXXOOXXOOXXO";
    // clang-format on
    uint16_t moves[RENJU_CELLS];
    int next[SIDE_COUNT] = {0, 1};
    for (int cell = 0; cell < RENJU_CELLS; cell++) {
        if (MARKS[cell] == '.')
            continue;
        int side = MARKS[cell] == 'O';
        moves[next[side]] = (uint16_t)cell;
        next[side] += SIDE_COUNT;
    }
    Board board;
    board_restore(&board, RENJU_RULES, moves, RENJU_CELLS - 2);
    SearchState *search = search_new();
    assert_int_equal(threats_quick_win(&start_search(search, &board)->position).plies, 3);
    assert_int_equal(prover_find_win(search, ANY_WIN).verdict, VERDICT_UNKNOWN);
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
    assert_true(proof.nodes < budget.nodes);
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
        cmocka_unit_test(a_proof_under_renju_beats_every_defence),
        cmocka_unit_test(a_loss_under_renju_cannot_be_avoided),
        cmocka_unit_test(the_search_knows_the_same_fouls_as_the_plain_rules),
        cmocka_unit_test(white_has_no_win_if_black_runs_out_of_moves),
        cmocka_unit_test(a_win_may_start_with_a_quiet_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
