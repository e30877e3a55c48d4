#include "plain_renju.h"
#include "positions.h"
#include "unit.h"

#include <stdio.h>
#include <string.h>

// Puts stones on the board whatever the turn, and leaves X to move.
static void put(Board *board, const char *names, Mark mark)
{
    for (; *names; names += strspn(names, " ")) {
        board->cells[cell_named(RENJU_RULES, names)] = (uint8_t)mark;
        names += strcspn(names, " ");
    }
}

static Board stones(const char *black, const char *white)
{
    Board board;
    board_init(&board, RENJU_RULES);
    put(&board, black, MARK_X);
    put(&board, white, MARK_O);
    return board;
}

TEST(each_clause_of_the_rules_decides_a_move_at_h8)
{
    static const struct {
        const char *black;
        const char *white;
        Foul foul;
    } CASES[] = {
        {"e8 f8 g8 i8 j8", "", FOUL_OVERLINE},
        {"e8 f8 g8 i8 j8 h4 h5 h6 h7", "", FOUL_NONE}, // five outweighs any foul
        {"e8 f8 g8 h5 h6 h7", "d8 h4", FOUL_DOUBLE_FOUR},
        {"e8 g8 i8 k8", "", FOUL_DOUBLE_FOUR}, // on one line
        {"e8 f8 i8 k8 l8", "", FOUL_DOUBLE_FOUR},
        {"d8 e8 f8 j8 k8 l8", "", FOUL_DOUBLE_FOUR},
        {"e8 f8 g8 h6 h7", "", FOUL_NONE},         // a straight four is one four
        {"e8 f8 g8 j8 h5 h6 h7", "d8", FOUL_NONE}, // i8 would be an overline, so that is no four
        {"f8 g8 h6 h7", "", FOUL_DOUBLE_THREE},
        {"e8 g8 h5 h6", "", FOUL_DOUBLE_THREE},       // broken threes
        {"f8 g8 h6 h7", "e8", FOUL_NONE},             // a closed three
        {"f8 g8 h6 h7", "d8 j8", FOUL_NONE},          // no room for a straight four
        {"f8 g8 h6 h7 c8 k8", "", FOUL_NONE},         // each straight four would be an overline
        {"e8 g8 h6 h7 f5 f6 f7", "", FOUL_NONE},      // f8 would be a double four
        {"e8 g8 h6 h7 f4 f5 f6 f7", "", FOUL_NONE},   // f8 would be five
        {"e8 g8 h6 h7 f9 f10 d10 e9", "", FOUL_NONE}, // f8 would be a double three
    };
    int cell = cell_named(RENJU_RULES, "h8");
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Board board = stones(CASES[i].black, CASES[i].white);
        if (board_foul(&board, cell) != CASES[i].foul ||
            plain_renju_foul(board.cells, cell) != CASES[i].foul)
            fail_msg("beside %s, h8 is %d and not %d", CASES[i].black, board_foul(&board, cell),
                     CASES[i].foul);
    }
}

TEST(the_fast_rules_agree_with_the_plain_ones)
{
    Random random = {1};
    int seen[FOUL_DOUBLE_THREE + 1] = {0};
    for (int round = 0; round < 2000; round++) {
        Board board = stones("", "");
        int black_percent = 10 + random_below(&random, 35);
        int white_percent = random_below(&random, 15);
        for (int cell = 0; cell < RENJU_CELLS; cell++) {
            int draw = random_below(&random, 100);
            if (draw < black_percent + white_percent)
                board.cells[cell] = draw < black_percent ? MARK_X : MARK_O;
        }
        for (int cell = 0; cell < RENJU_CELLS; cell++) {
            if (board.cells[cell] != MARK_NONE)
                continue;
            Foul foul = board_foul(&board, cell);
            assert_int_equal(foul, plain_renju_foul(board.cells, cell));
            assert_int_equal(board_completes_line(&board, cell, MARK_X),
                             plain_renju_wins(board.cells, cell, MARK_X));
            seen[foul]++;
        }
    }
    for (Foul foul = FOUL_NONE; foul <= FOUL_DOUBLE_THREE; foul++)
        assert_true(seen[foul] > 1000);
}

TEST(the_forbidden_cells_are_those_of_another_program)
{
    FILE *file = fopen(TEST_DATA "/renju-forbidden.txt", "r");
    assert_non_null(file);
    int count = 0;
    for (char line[1024]; fgets(line, sizeof line, file); count++) {
        line[strcspn(line, "\n")] = '\0';
        char *expected = strchr(line, ':');
        assert_non_null(expected);
        *expected++ = '\0';
        Board board = position_after(GOMOKU, line);
        board.rules = RENJU_RULES;
        Board marked = stones(expected, "");
        CellList forbidden;
        board_forbidden_moves(&board, &forbidden);
        for (int cell = 0; cell < RENJU_CELLS; cell++)
            assert_int_equal(cell_list_has(&forbidden, cell), marked.cells[cell] == MARK_X);
    }
    assert_int_equal(fclose(file), 0);
    assert_int_equal(count, 150);
}

TEST(white_is_forbidden_nothing_and_wins_with_six)
{
    Board board = position_after(RENJU_RULES, "a1 e8 c1 f8 e1 g8 g1 i8 i1 j8 k1 h8");
    assert_int_equal(board.winner, MARK_O);
    CellList line;
    board_winning_cells(&board, &line);
    assert_int_equal(line.count, 6);
    position_after(RENJU_RULES, "a1 f8 c2 g8 e1 h6 g2 h7 i1 h8");
}

TEST(a_foul_is_refused_and_in_a_record_loses)
{
    Board board = position_after(RENJU_RULES, "f8 a1 g8 c1 h6 e1 h7 g1");
    int cell = cell_named(RENJU_RULES, "h8");
    assert_int_equal(board_check_move(&board, cell), MOVE_FORBIDDEN);
    CellList list;
    board_legal_moves(&board, &list);
    assert_int_equal(list.count, RENJU_CELLS - 9);
    assert_false(cell_list_has(&list, cell));

    board_play_foul(&board, cell);
    assert_int_equal(board.winner, MARK_O);
    board_winning_cells(&board, &list);
    assert_int_equal(list.count, 0);
    board_rewind(&board, 8);
    assert_false(board_is_over(&board));
}

TEST(black_without_a_legal_move_draws)
{
    Board board = stones("", "");
    memset(board.cells, MARK_O, RENJU_CELLS);
    put(&board, "e8 f8 g8 i8 j8", MARK_X);
    put(&board, "h8", MARK_NONE);
    board.move_count = RENJU_CELLS - 1;
    assert_true(board_is_over(&board));
    put(&board, "e8", MARK_O);
    assert_false(board_is_over(&board));
}

TEST(renju_has_one_board)
{
    assert_true(rules_are_valid(RENJU_RULES));
    assert_false(rules_are_valid((Rules){19, 19, 5, false, true}));
    assert_false(rules_are_valid((Rules){15, 15, 5, true, true}));
    assert_false(rules_are_equal(RENJU_RULES, GOMOKU));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_clause_of_the_rules_decides_a_move_at_h8),
        cmocka_unit_test(the_fast_rules_agree_with_the_plain_ones),
        cmocka_unit_test(the_forbidden_cells_are_those_of_another_program),
        cmocka_unit_test(white_is_forbidden_nothing_and_wins_with_six),
        cmocka_unit_test(a_foul_is_refused_and_in_a_record_loses),
        cmocka_unit_test(black_without_a_legal_move_draws),
        cmocka_unit_test(renju_has_one_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
