#include "attempt.h"
#include "positions.h"
#include "self_check.h"
#include "unit.h"

// With self-checks every move recomputes the whole board, which is too slow for long puzzles.
enum { LONGEST_PUZZLE = SELF_CHECKS ? 2 : 7 };

static bool make(Searcher *searcher, Rules rules, int win_in, uint64_t seed, Puzzle *puzzle)
{
    PuzzleSearch progress = {.rules = rules, .win_in = win_in, .seed = seed};
    PuzzleStatus status = PUZZLE_PENDING;
    while (status == PUZZLE_PENDING)
        status = puzzle_search_step(searcher, &progress, puzzle);
    return status == PUZZLE_FOUND;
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
    board_empty_cells(&puzzle->board, &empty);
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

TEST(gomoku_has_puzzles_of_every_length)
{
    Searcher *searcher = searcher_new();
    for (int win_in = 1; win_in <= LONGEST_PUZZLE; win_in++) {
        Puzzle puzzle;
        assert_true(make(searcher, win_in % 3 == 0 ? EXACT_FIVE : GOMOKU, win_in, 1, &puzzle));
        assert_int_equal(puzzle.win_in, win_in);
        assert_plays_out(searcher, puzzle);
    }
    searcher_free(searcher);
}

TEST(a_seed_gives_the_same_puzzle_whatever_runs_between_the_steps)
{
    Searcher *searcher = searcher_new();
    const Rules rules = {4, 4, 4, false, false};
    Puzzle first;
    assert_true(make(searcher, rules, 3, 1, &first));

    Board other = position_after((Rules){9, 9, 5, true, false}, "e5 e4 d4");
    PuzzleSearch progress = {.rules = rules, .win_in = 3, .seed = 1};
    Puzzle again;
    int steps = 0;
    for (; puzzle_search_step(searcher, &progress, &again) == PUZZLE_PENDING; steps++)
        searcher_move(searcher, &other, 9, (Random){1}, (Budget){.nodes = 200});
    assert_true(steps > 0);
    assert_int_equal(again.board.move_count, first.board.move_count);
    assert_memory_equal(again.board.moves, first.board.moves,
                        (size_t)first.board.move_count * sizeof *first.board.moves);
    searcher_free(searcher);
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

static void check_practice(Board *board, void *searcher)
{
    if (board_is_over(board) || board->move_count != 3)
        return;
    CellList empty;
    board_empty_cells(board, &empty);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(puzzles_on_small_boards_agree_with_brute_force),
        cmocka_unit_test(gomoku_has_puzzles_of_every_length),
        cmocka_unit_test(a_seed_gives_the_same_puzzle_whatever_runs_between_the_steps),
        cmocka_unit_test(a_length_that_a_board_lacks_is_given_up),
        cmocka_unit_test(a_slower_win_is_right_and_an_unproved_move_is_not_wrong),
        cmocka_unit_test(without_a_win_a_move_must_be_as_good_as_the_best),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
