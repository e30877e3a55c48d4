#include "positions.h"
#include "searcher.h"
#include "unit.h"

#include <stdlib.h>

#define MIDDLE_GAME "h8 i9 j7 i7 i8 g8 j9"

enum { NEARBY = 4 }; // as far as a line of five reaches

static const Rules BOARDS[] = {{15, 15, 5, false, false}, {15, 15, 5, true, false},
                               {19, 19, 8, false, false}, {19, 6, 4, true, false},
                               {3, 19, 5, false, false},  {6, 6, 4, false, false}};

static int move(Searcher *searcher, const Board *board, Level level, uint64_t seed)
{
    int cell = searcher_move(searcher, board, level, (Random){seed}, (Budget){.nodes = UINT64_MAX});
    assert_int_equal(board_check_move(board, cell), MOVE_LEGAL);
    return cell;
}

static bool is_near_a_mark(const Board *board, int cell)
{
    int width = board->rules.width;
    for (int i = 0; i < board->move_count; i++)
        if (abs(board->moves[i] % width - cell % width) <= NEARBY &&
            abs(board->moves[i] / width - cell / width) <= NEARBY)
            return true;
    return false;
}

static void assert_is_sane(const Board *board, Level level, int cell)
{
    CellList wins;
    CellList blocks;
    board_winning_moves(board, board_turn(board), &wins);
    board_winning_moves(board, mark_opponent(board_turn(board)), &blocks);
    if (wins.count > 0)
        assert_true(cell_list_has(&wins, cell));
    else if (blocks.count > 0 && level != LEVEL_EASY)
        assert_true(cell_list_has(&blocks, cell));
    else if (board->move_count == 0)
        assert_in_range(cell / board->rules.width, 1, board->rules.height - 2);
    else if (level != LEVEL_CLASSIC) // which may prefer open ground to a crowded edge
        assert_true(is_near_a_mark(board, cell));
}

TEST(a_weak_level_takes_its_win_and_stays_near_the_play)
{
    Searcher *searcher = searcher_new();
    Random random = {1};
    for (size_t i = 0; i < sizeof BOARDS / sizeof *BOARDS; i++) {
        for (Level level = LEVEL_EASY; level < LEVEL_HARD; level++) {
            Board board;
            board_init(&board, BOARDS[i]);
            while (!board_is_over(&board) && board.move_count < 80) {
                int cell = move(searcher, &board, level, random_next(&random));
                assert_is_sane(&board, level, cell);
                board_play(&board, cell);
            }
        }
    }
    searcher_free(searcher);
}

TEST(every_level_tells_a_five_from_an_overline)
{
    Searcher *searcher = searcher_new();
    Board board = position_after(EXACT_FIVE, "a1 a15 b1 c15 c1 e15 e1 g15 f1 i15 "
                                             "o5 k15 o6 o4 o7 m15 o8 a13");
    for (Level level = LEVEL_EASY; level <= LEVEL_MASTER; level++)
        for (uint64_t seed = 0; seed < 10; seed++)
            assert_int_equal(move(searcher, &board, level, seed), cell_named(GOMOKU, "o9"));
    searcher_free(searcher);
}

TEST(no_level_commits_a_foul)
{
    static const char *const OPENINGS[] = {
        "f8 a1 g8 o1 h6 a15 h7 o15",               // a double three at h8
        "e8 d8 f8 a1 g8 o1 h5 h4 h6 a15 h7 o15",   // a double four
        "e8 i9 f8 j10 g8 k11 i8 a1 j8 o1 m13 l12", // only an overline blocks White's four
    };
    Searcher *searcher = searcher_new();
    Random random = {2};
    for (size_t i = 0; i < sizeof OPENINGS / sizeof *OPENINGS; i++) {
        for (Level level = LEVEL_EASY; level <= LEVEL_MASTER; level++) {
            Board board = position_after(RENJU_RULES, OPENINGS[i]);
            while (!board_is_over(&board) && board.move_count < 40) {
                int cell = searcher_move(searcher, &board, level, (Random){random_next(&random)},
                                         (Budget){.nodes = 500});
                assert_int_equal(board_check_move(&board, cell), MOVE_LEGAL);
                board_play(&board, cell);
            }
        }
    }
    searcher_free(searcher);
}

static int threes_missed(Searcher *searcher, Level level, int tries)
{
    Board board = position_after(GOMOKU, "g8 g9 h8 h10 i8");
    int missed = 0;
    for (int seed = 0; seed < tries; seed++) {
        int cell = move(searcher, &board, level, (uint64_t)seed);
        missed += cell != cell_named(GOMOKU, "f8") && cell != cell_named(GOMOKU, "j8");
    }
    return missed;
}

TEST(a_weak_level_sometimes_misses_a_three)
{
    Searcher *searcher = searcher_new();
    int missed = threes_missed(searcher, 2, 100);
    assert_in_range(missed, 10, 90);
    assert_true(threes_missed(searcher, 5, 100) < missed);
    assert_int_equal(threes_missed(searcher, LEVEL_HARD, 10), 0);
    searcher_free(searcher);
}

TEST(below_master_a_move_depends_on_no_earlier_search)
{
    Board board = position_after(GOMOKU, MIDDLE_GAME);
    Searcher *used = searcher_new();
    for (Level level = LEVEL_EASY; level < LEVEL_MASTER; level++) {
        int countdown = 20;
        searcher_move(used, &board, LEVEL_MASTER, (Random){2},
                      (Budget){UINT64_MAX, stop_after_countdown, &countdown});
        Searcher *fresh = searcher_new();
        assert_int_equal(move(used, &board, level, 1), move(fresh, &board, level, 1));
        searcher_free(fresh);
    }
    searcher_free(used);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_weak_level_takes_its_win_and_stays_near_the_play),
        cmocka_unit_test(every_level_tells_a_five_from_an_overline),
        cmocka_unit_test(no_level_commits_a_foul),
        cmocka_unit_test(a_weak_level_sometimes_misses_a_three),
        cmocka_unit_test(below_master_a_move_depends_on_no_earlier_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
