#include "course.h"
#include "positions.h"
#include "rating.h"
#include "unit.h"

static Oracle oracle;

// The student takes each move that the rules allow, and the opponent each move at all. Returns the
// number of games.
static int play_every_game(Board *board, Mark student)
{
    if (board_is_over(board)) {
        assert_int_not_equal(board->winner, mark_opponent(student));
        return 1;
    }
    CellList moves;
    board_legal_moves(board, &moves);
    if (board_turn(board) == student)
        course_moves(board, &moves);
    assert_true(moves.count > 0);
    int games = 0;
    for (int i = 0; i < moves.count; i++) {
        board_play(board, moves.cells[i]);
        games += play_every_game(board, student);
        board_rewind(board, board->move_count - 1);
    }
    return games;
}

TEST(following_the_rules_in_order_loses_no_game)
{
    Board board;
    board_init(&board, TIC_TAC_TOE);
    assert_true(play_every_game(&board, MARK_X) > 100);
    assert_true(play_every_game(&board, MARK_O) > 100);
}

// The next puzzle of a series, which then avoids it.
static Puzzle next_puzzle(PuzzleRequest *request)
{
    Puzzle puzzle;
    board_init(&request->board, TIC_TAC_TOE);
    request->seed++;
    assert_true(course_make_puzzle(&oracle, request, &puzzle));
    request->avoided[request->avoided_count++] = puzzle_key(&puzzle.board);
    return puzzle;
}

static void assert_solutions_are_exact(Puzzle *puzzle)
{
    CellList empty;
    board_legal_moves(&puzzle->board, &empty);
    for (int i = 0; i < empty.count; i++) {
        Verdict verdict = brute_force(&puzzle->board, empty.cells[i]).verdict;
        assert_int_equal(cell_list_has(&puzzle->solutions, empty.cells[i]),
                         puzzle->is_defence ? verdict != VERDICT_LOSS : verdict == VERDICT_WIN);
    }
}

TEST(the_steps_come_in_order_and_each_puzzle_yields_to_its_rule)
{
    static const ReasonKind IDEAS[] = {[LESSON_COMPLETE_LINE] = REASON_WINS,
                                       [LESSON_BLOCK_LINE] = REASON_WINS,
                                       [LESSON_MAKE_FORK] = REASON_FORK,
                                       [LESSON_STOP_FORK] = REASON_FORK};
    PuzzleRequest request = {.rating = LOWEST_RATING};
    for (int i = 0; i < LESSON_FIRST_MOVE * LESSON_PUZZLES; i++) {
        Puzzle puzzle = next_puzzle(&request);
        CellList moves;
        assert_int_equal(puzzle.lesson, 1 + i / LESSON_PUZZLES);
        assert_int_equal(course_moves(&puzzle.board, &moves), puzzle.lesson);
        assert_int_equal(puzzle.solutions.cells[0], moves.cells[0]);
        assert_in_range(puzzle.board.move_count, 1, 5);
        assert_int_equal(puzzle_recency(&request, &puzzle.board), i + 1);
        for (int earlier = 0; earlier < i; earlier++)
            assert_int_not_equal(request.avoided[earlier], request.avoided[i]);
        if (puzzle.lesson == LESSON_FIRST_MOVE)
            assert_int_equal(puzzle.idea.kind,
                             puzzle.board.moves[0] == 4 ? REASON_CORNER : REASON_CENTER);
        else
            assert_int_equal(puzzle.idea.kind, IDEAS[puzzle.lesson]);
        assert_solutions_are_exact(&puzzle);

        int failed = rating_after(request.rating, &puzzle, false);
        assert_int_equal(rating_difficulty(failed), puzzle.lesson);
        bool has_progress = i % LESSON_PUZZLES > 0;
        assert_int_equal(failed < request.rating, has_progress);
        assert_int_equal(rating_finishes_course(request.rating, &puzzle),
                         i + 1 == LESSON_FIRST_MOVE * LESSON_PUZZLES);
        request.rating = rating_after(request.rating, &puzzle, true);
    }
    Puzzle puzzle = next_puzzle(&request);
    assert_int_equal(puzzle.lesson, LESSON_NONE);
    assert_int_equal(rating_after(request.rating, &puzzle, false), request.rating);
}

TEST(a_puzzle_comes_back_only_after_all_the_others)
{
    static const PuzzleRequest SERIES[] = {{.win_in = 2}, {.rating = 100, .wants_defence = true}};
    for (int kind = 0; kind < 2; kind++) {
        PuzzleRequest request = SERIES[kind];
        Puzzle puzzle = next_puzzle(&request);
        do {
            assert_int_equal(puzzle.is_defence, request.wants_defence);
            assert_solutions_are_exact(&puzzle);
            PuzzleRequest before = request;
            puzzle = next_puzzle(&request);
            assert_in_range(puzzle_recency(&before, &puzzle.board), 0, 1);
        } while (puzzle_key(&puzzle.board) != request.avoided[0]);
        assert_true(request.avoided_count > 20);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(following_the_rules_in_order_loses_no_game),
        cmocka_unit_test(the_steps_come_in_order_and_each_puzzle_yields_to_its_rule),
        cmocka_unit_test(a_puzzle_comes_back_only_after_all_the_others),
    };
    oracle_solve(&oracle);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
