#include "attempt.h"
#include "cells.h"
#include "maker.h"
#include "positions.h"
#include "rating.h"
#include "self_check.h"
#include "unit.h"

// With self-checks every move recomputes the whole board, which is too slow for long puzzles.
enum { LONGEST_PUZZLE = SELF_CHECKS ? 2 : 7 };

static const Rules MIDDLING = {SELF_CHECKS ? 5 : 8, SELF_CHECKS ? 4 : 8, SELF_CHECKS ? 4 : 5, false,
                               false};

static Oracle oracle;

static bool make_for(Searcher *searcher, Rules rules, PuzzleRequest request, Puzzle *puzzle)
{
    if (!request.is_posed)
        board_init(&request.board, rules);
    return maker_make_puzzle(searcher, &oracle, &request, (Budget){.nodes = 20000}, puzzle);
}

static bool make(Searcher *searcher, Rules rules, int win_in, uint64_t seed, Puzzle *puzzle)
{
    return make_for(searcher, rules, (PuzzleRequest){.seed = seed, .win_in = win_in}, puzzle);
}

static Judgement judge(Searcher *searcher, const Puzzle *puzzle, int cell, uint64_t nodes)
{
    Judgement judgement;
    attempt_judge(searcher, puzzle, cell, (Budget){.nodes = nodes}, &judgement);
    assert_int_equal(judgement.move.line.cells[0], cell);
    after_line(puzzle->board, &judgement.move.line);
    return judgement;
}

// With no budget at all, as on the busiest daemon.
static void assert_plays_out(Searcher *searcher, Puzzle puzzle)
{
    assert_int_equal(puzzle.solution.line.count, 2 * puzzle.win_in - 1);
    assert_int_equal(after_line(puzzle.board, &puzzle.solution.line).winner,
                     board_turn(&puzzle.board));
    assert_line_blocks(puzzle.board, &puzzle.solution.line);
    for (int left = puzzle.win_in; left > 0; left--) {
        assert_int_equal(puzzle.win_in, left);
        Judgement judgement = judge(searcher, &puzzle, puzzle.solutions.cells[0], 0);
        assert_int_equal(judgement.grade, GRADE_RIGHT);
        assert_int_equal(judgement.move.choice.plies, 2 * left - 1);
        assert_int_equal(judgement.has_next, left > 1);
        if (judgement.has_next)
            puzzle = judgement.next;
    }
}

static void assert_exact(Searcher *searcher, Puzzle *puzzle)
{
    CellList empty;
    board_legal_moves(&puzzle->board, &empty);
    for (int i = 0; i < empty.count; i++) {
        Choice truth = brute_force(&puzzle->board, empty.cells[i]);
        bool wins = truth.verdict == VERDICT_WIN;
        assert_int_equal(cell_list_has(&puzzle->solutions, truth.cell), wins);
        assert_true(!wins || truth.plies == 2 * puzzle->win_in - 1);
        Judgement judgement = judge(searcher, puzzle, truth.cell, 100000);
        assert_int_equal(judgement.grade, wins ? GRADE_RIGHT : GRADE_WRONG);
        assert_int_equal(judgement.move.choice.verdict, truth.verdict);
        assert_int_equal(judgement.move.choice.plies, truth.plies);
    }
}

TEST(puzzles_on_small_boards_agree_with_brute_force)
{
    static const Rules BOARDS[] = {{3, 3, 3, false, false},
                                   {4, 3, 3, false, false},
                                   {4, 3, 3, true, false},
                                   {4, 4, 4, false, false}};
    Searcher *searcher = searcher_new();
    for (int board = 0; board < 4; board++) {
        for (int win_in = 1; win_in <= 3; win_in++) {
            for (uint64_t seed = 1; seed <= (board == 0 ? 20 : 2); seed++) {
                Puzzle puzzle;
                assert_true(make(searcher, BOARDS[board], win_in, seed, &puzzle));
                assert_in_range(puzzle.solutions.count, 1, PUZZLE_MAX_SOLUTIONS);
                assert_true(2 * puzzle.solutions.count <
                            rules_cell_count(BOARDS[board]) - puzzle.board.move_count);
                assert_plays_out(searcher, puzzle);
                assert_exact(searcher, &puzzle);
            }
        }
    }
    searcher_free(searcher);
}

// The judge may accept a move that is not listed, but only as a slower win.
static void assert_no_rival_is_as_fast(Searcher *searcher, const Puzzle *puzzle)
{
    CellList forcing;
    searcher_moves(searcher, &puzzle->board, MOVES_FORCING, &forcing);
    assert_true(forcing.count > puzzle->solutions.count);
    for (int i = 0; i < forcing.count; i++) {
        Choice move = judge(searcher, puzzle, forcing.cells[i], 0).move.choice;
        bool is_as_fast = move.verdict == VERDICT_WIN && move.plies < 2 * puzzle->win_in;
        assert_int_equal(is_as_fast, cell_list_has(&puzzle->solutions, move.cell));
    }
}

TEST(gomoku_has_puzzles_of_every_length)
{
    static const uint64_t SEEDS[] = {1, 3, 6, 6, 5, 6, 5}; // any would do; these are quick
    Searcher *searcher = searcher_new();
    Puzzle puzzle;
    for (int win_in = 1; win_in <= LONGEST_PUZZLE; win_in++) {
        Rules rules = win_in % 3 == 0 ? EXACT_FIVE : GOMOKU;
        assert_true(make(searcher, rules, win_in, SEEDS[win_in - 1], &puzzle));
        assert_int_equal(puzzle.win_in, win_in);
        assert_plays_out(searcher, puzzle);
    }
    if (!SELF_CHECKS)
        assert_no_rival_is_as_fast(searcher, &puzzle);
    searcher_free(searcher);
}

TEST(a_seed_gives_the_same_puzzle_whatever_ran_before)
{
    Searcher *searcher = searcher_new();
    const Rules rules = {9, 9, 5, false, false};
    Puzzle first;
    assert_true(make(searcher, rules, 2, 1, &first));
    Board other = position_after(GOMOKU, "e5 e4 d4");
    searcher_move(searcher, &other, 9, (Random){1}, (Budget){.nodes = 200});
    Puzzle again;
    assert_true(make(searcher, rules, 2, 1, &again));
    assert_memory_equal(again.board.cells, first.board.cells, sizeof first.board.cells);

    PuzzleRequest avoiding = {.seed = 1, .win_in = 2, .avoided_count = 1};
    avoiding.avoided[0] = puzzle_key(&first.board);
    assert_true(make_for(searcher, rules, avoiding, &again));
    assert_int_not_equal(puzzle_key(&again.board), avoiding.avoided[0]);
    searcher_free(searcher);
}

// Players have stored these.
TEST(a_key_is_the_same_for_mirror_images_and_never_changes)
{
    Board board = position_after(GOMOKU, "h8 i9 b1");
    Board mirrored = position_after(GOMOKU, "a14 i7 h8");
    Board swapped = position_after(GOMOKU, "i9 h8 b1");
    assert_int_equal(puzzle_key(&board), puzzle_key(&mirrored));
    assert_int_not_equal(puzzle_key(&board), puzzle_key(&swapped));
    assert_int_equal(puzzle_key(&board), 0x0f6d6f0a);
}

TEST(the_judge_agrees_with_the_solutions_on_every_cell)
{
    Searcher *searcher = searcher_new();
    for (int defends = 0; defends <= 1; defends++) {
        Puzzle puzzle;
        PuzzleRequest request = {
            .seed = SELF_CHECKS ? 2 : 1, .rating = 300, .wants_defence = defends};
        assert_true(make_for(searcher, MIDDLING, request, &puzzle));
        assert_int_equal(puzzle.is_defence, defends);
        assert_int_equal(puzzle.idea.subject == SUBJECT_REPLY ||
                             puzzle.idea.subject == SUBJECT_LATER_REPLY,
                         defends);
        CellList moves;
        board_legal_moves(&puzzle.board, &moves);
        Puzzle bare = {puzzle.board, .win_in = puzzle.win_in, .is_defence = puzzle.is_defence};
        for (int i = 0; i < moves.count; i++) {
            Judgement judgement = judge(searcher, &bare, moves.cells[i], 5000);
            bool is_right = judgement.grade == GRADE_RIGHT;
            assert_int_equal(is_right, cell_list_has(&puzzle.solutions, moves.cells[i]));
            if (defends && !is_right)
                assert_int_equal(after_line(puzzle.board, &judgement.move.line).winner,
                                 mark_opponent(board_turn(&puzzle.board)));
        }
    }
    searcher_free(searcher);
}

TEST(renju_has_puzzles_that_turn_on_a_forbidden_block)
{
    if (SELF_CHECKS)
        skip();
    Searcher *searcher = searcher_new();
    Puzzle puzzle = {0};
    for (uint64_t seed = 4; puzzle.idea.kind != REASON_FORBIDDEN_BLOCK; seed++) {
        assert_true(seed < 30);
        assert_true(
            make_for(searcher, RENJU_RULES, (PuzzleRequest){.seed = seed, .rating = 600}, &puzzle));
        CellList moves = {0};
        for (int i = 0; i < puzzle.board.move_count; i++)
            cell_list_add(&moves, puzzle.board.moves[i]);
        after_line(after_line(position_after(RENJU_RULES, ""), &moves), &puzzle.solution.line);
    }
    assert_int_equal(board_turn(&puzzle.board), puzzle.is_defence ? MARK_X : MARK_O);
    searcher_free(searcher);
}

static bool pose(Searcher *searcher, const char *moves, Puzzle *puzzle)
{
    PuzzleRequest request = {position_after(GOMOKU, moves), .is_posed = true};
    return make_for(searcher, GOMOKU, request, puzzle);
}

TEST(a_given_position_is_a_win_a_defence_or_a_search_for_the_best_move)
{
    Searcher *searcher = searcher_new();
    Puzzle puzzle;
    assert_true(pose(searcher, "h8 g8 i8 a1 j8 a3 k9 o1 k10 o3", &puzzle));
    assert_int_equal(puzzle.win_in, 3);
    assert_int_equal(puzzle.idea.kind, REASON_FOUR_THREE);
    assert_plays_out(searcher, puzzle);

    // A puzzle that was failed comes back as it was.
    Puzzle failed;
    PuzzleRequest request = {.seed = 1, .rating = 200, .wants_defence = true};
    assert_true(make_for(searcher, MIDDLING, request, &failed));
    assert_true(
        make_for(searcher, MIDDLING, (PuzzleRequest){failed.board, .is_posed = true}, &puzzle));
    assert_true(puzzle.is_defence);
    assert_int_equal(puzzle.difficulty, failed.difficulty);
    assert_int_equal(puzzle.solutions.cells[0], failed.solutions.cells[0]);

    assert_true(pose(searcher, "h8 h7", &puzzle));
    assert_false(puzzle.is_defence || puzzle.win_in > 0);
    assert_false(pose(searcher, "h8 a1 i8 o15 j8 o1 k8", &puzzle));
    searcher_free(searcher);
}

TEST(a_rating_settles_where_three_in_four_are_solved)
{
    Puzzle puzzle = {position_after(GOMOKU, "h8"), .difficulty = 5};
    int rating = rating_after(520, &puzzle, false);
    assert_in_range(rating, 400, 499);
    for (int i = 0; i < 3; i++)
        rating = rating_after(rating, &puzzle, true);
    assert_int_equal(rating, 520);
    assert_int_equal(rating_after(LOWEST_RATING, &puzzle, false), LOWEST_RATING);

    // Easy puzzles lift nobody more than two steps above themselves, and pull nobody down.
    for (int i = 0; i < 100; i++)
        rating = rating_after(rating, &puzzle, true);
    assert_int_equal(rating_difficulty(rating), 7);
    assert_int_equal(rating_after(900, &puzzle, true), 900);
}

TEST(a_length_that_a_board_lacks_is_given_up)
{
    Searcher *searcher = searcher_new();
    Puzzle puzzle;
    assert_false(make(searcher, TIC_TAC_TOE, 4, 1, &puzzle));
    assert_false(make(searcher, GOMOKU, 100, 1, &puzzle));
    searcher_free(searcher);
}

TEST(a_slower_win_is_right_and_an_unproved_move_is_not_wrong)
{
    Searcher *searcher = searcher_new();
    Puzzle puzzle = {position_after(GOMOKU, "h8 o1 i8 o4 j8 l15 a1 e15 b1 o8 c1 h12"), .win_in = 2};
    Judgement slower = judge(searcher, &puzzle, cell_named(GOMOKU, "d1"), 0);
    assert_int_equal(slower.grade, GRADE_RIGHT);
    assert_int_equal(slower.next.win_in, 2);
    assert_int_equal(slower.next.board.cells[cell_named(GOMOKU, "e1")], MARK_O);

    puzzle.board = position_after(GOMOKU, "h8 h9 i8 i9 j8 f5");
    Judgement idle = judge(searcher, &puzzle, cell_named(GOMOKU, "a15"), 3000);
    assert_int_equal(idle.move.choice.verdict, VERDICT_UNKNOWN);
    assert_int_equal(idle.grade, GRADE_UNPROVED);
    assert_int_equal(idle.move.reason.subject, SUBJECT_REPLY);
    assert_int_equal(idle.move.reason.kind, REASON_BLOCKS_THREE);
    searcher_free(searcher);
}

TEST(a_given_line_gives_way_to_a_proof_and_must_be_legal)
{
    Searcher *searcher = searcher_new();
    // This line wins only because O does not defend.
    Puzzle puzzle = {position_after(TIC_TAC_TOE, "b2 a1"), .win_in = 3};
    puzzle.solution.line = cells_named(TIC_TAC_TOE, "c3 a2 a3 c1 b3");
    Judgement drawn = judge(searcher, &puzzle, puzzle.solution.line.cells[0], 100000);
    assert_int_equal(drawn.move.choice.verdict, VERDICT_DRAW);
    assert_int_equal(drawn.grade, GRADE_WRONG);

    puzzle = (Puzzle){position_after(GOMOKU, "h8 h9 i8 i9"), .win_in = 4};
    puzzle.solution.line = cells_named(GOMOKU, "j8 o1 k8 l8 g8 g8");
    int first = puzzle.solution.line.cells[0];
    assert_int_not_equal(judge(searcher, &puzzle, first, 0).move.line.count, 6);
    puzzle.solution.line.count--; // the move after the win
    assert_int_equal(judge(searcher, &puzzle, first, 0).move.line.count, 5);
    searcher_free(searcher);
}

static void check_practice(Board *board, void *searcher)
{
    if (board_is_over(board) || board->move_count != 3)
        return;
    CellList empty;
    board_legal_moves(board, &empty);
    Choice truths[9];
    Choice best = {NO_CELL, VERDICT_LOSS, 0};
    for (int i = 0; i < empty.count; i++) {
        truths[i] = brute_force(board, empty.cells[i]);
        best = choice_rank(truths[i]) > choice_rank(best) ? truths[i] : best;
    }
    for (int i = 0; i < empty.count; i++) {
        bool right = best.verdict == VERDICT_LOSS ? truths[i].plies == best.plies
                                                  : truths[i].verdict == best.verdict;
        Judgement judgement = judge(searcher, &(Puzzle){.board = *board}, empty.cells[i], 100000);
        assert_int_equal(judgement.grade, right ? GRADE_RIGHT : GRADE_WRONG);
        assert_false(judgement.has_next);
    }
}

TEST(without_a_win_a_move_must_be_as_good_as_the_best)
{
    Searcher *searcher = searcher_new();
    for_each_3x3_position(check_practice, searcher);

    Puzzle puzzle = {.board = position_after(GOMOKU, "g8 g9 h8 h7 i8")};
    int block = cell_named(GOMOKU, "j8");
    cell_list_add(&puzzle.solutions, block);
    assert_int_equal(judge(searcher, &puzzle, block, 4000).grade, GRADE_RIGHT);
    Judgement far = judge(searcher, &puzzle, 0, 4000);
    assert_int_equal(far.grade, GRADE_WRONG);
    assert_int_equal(far.move.reason.kind, REASON_FORK);
    assert_int_equal(after_line(puzzle.board, &far.move.line).winner, MARK_X);
    searcher_free(searcher);
}

static void a_shared_puzzle_has_the_board_kind_and_about_the_difficulty_asked_for(void **state)
{
    (void)state;
    Puzzle puzzle = {.board = position_after(GOMOKU, "g8 g9 h8 h7"), .win_in = 3, .difficulty = 5};
    const PuzzleRequest made_for = {position_after(GOMOKU, ""), .rating = 800};
    for (int difficulty = 1; difficulty <= PUZZLE_MAX_DIFFICULTY; difficulty++) {
        PuzzleRequest other = {made_for.board, .rating = difficulty * RATING_PER_DIFFICULTY};
        assert_int_equal(maker_puzzle_suits(&puzzle, &made_for, &other, 1),
                         (difficulty >= 4 && difficulty <= 6) || difficulty == 8);
    }
    const PuzzleRequest unsuited[] = {
        {position_after(MIDDLING, ""), .rating = 800},
        {made_for.board, .win_in = 3},
        {made_for.board, .rating = 800, .wants_defence = true},
        {made_for.board, .rating = 800, .avoided_count = 1, .avoided = {puzzle_key(&puzzle.board)}},
    };
    for (size_t i = 0; i < sizeof unsuited / sizeof *unsuited; i++)
        assert_false(maker_puzzle_suits(&puzzle, &made_for, &unsuited[i], PUZZLE_MAX_DIFFICULTY));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(puzzles_on_small_boards_agree_with_brute_force),
        cmocka_unit_test(gomoku_has_puzzles_of_every_length),
        cmocka_unit_test(a_seed_gives_the_same_puzzle_whatever_ran_before),
        cmocka_unit_test(a_key_is_the_same_for_mirror_images_and_never_changes),
        cmocka_unit_test(the_judge_agrees_with_the_solutions_on_every_cell),
        cmocka_unit_test(renju_has_puzzles_that_turn_on_a_forbidden_block),
        cmocka_unit_test(a_given_position_is_a_win_a_defence_or_a_search_for_the_best_move),
        cmocka_unit_test(a_rating_settles_where_three_in_four_are_solved),
        cmocka_unit_test(a_shared_puzzle_has_the_board_kind_and_about_the_difficulty_asked_for),
        cmocka_unit_test(a_length_that_a_board_lacks_is_given_up),
        cmocka_unit_test(a_slower_win_is_right_and_an_unproved_move_is_not_wrong),
        cmocka_unit_test(a_given_line_gives_way_to_a_proof_and_must_be_legal),
        cmocka_unit_test(without_a_win_a_move_must_be_as_good_as_the_best),
    };
    oracle_solve(&oracle);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
