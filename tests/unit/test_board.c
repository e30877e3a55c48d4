#include "positions.h"
#include "unit.h"

static void count_games(Board *board, int *games)
{
    if (board_is_over(board))
        games[board->winner]++;
    for (int cell = 0; cell < 9; cell++) {
        if (board_check_move(board, cell) != MOVE_LEGAL)
            continue;
        board_play(board, cell);
        count_games(board, games);
        board_rewind(board, board->move_count - 1);
    }
}

TEST(the_tree_has_the_published_number_of_games)
{
    int games[MARK_O + 1] = {0};
    Board board = position_after(TIC_TAC_TOE, "");
    count_games(&board, games);
    assert_int_equal(games[MARK_X], 131184);
    assert_int_equal(games[MARK_O], 77904);
    assert_int_equal(games[MARK_NONE], 46080);
}

typedef struct {
    int legal;
    int final[MARK_O + 1];
} Census;

static void count_position(Board *board, void *context)
{
    Census *census = context;
    census->legal++;
    census->final[board->winner] += board_is_over(board);
}

TEST(the_tree_has_the_published_number_of_positions)
{
    Census census = {0};
    for_each_3x3_position(count_position, &census);
    assert_int_equal(census.legal, 5478);
    assert_int_equal(census.final[MARK_X], 626);
    assert_int_equal(census.final[MARK_O], 316);
    assert_int_equal(census.final[MARK_NONE], 16);
}

static bool holds(const Board *board, Mark mark, int x, int y)
{
    Rules rules = board->rules;
    return x >= 0 && x < rules.width && y >= 0 && y < rules.height &&
           board->cells[y * rules.width + x] == mark;
}

static bool naive_line_at(const Board *board, Mark mark, int x, int y, int dx, int dy)
{
    bool mark_before = holds(board, mark, x - dx, y - dy);
    for (int i = 0; i < board->rules.in_a_row; i++, x += dx, y += dy)
        if (!holds(board, mark, x, y))
            return false;
    return !board->rules.exact || (!mark_before && !holds(board, mark, x, y));
}

// Tries every line on the board, by coordinates.
static CellList naive_winning_cells(const Board *board, Mark mark)
{
    static const int WAYS[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    int width = board->rules.width;
    int cells = width * board->rules.height;
    bool winning[BOARD_MAX_CELLS] = {false};
    for (int cell = 0; cell < cells; cell++)
        for (int way = 0; way < 4; way++)
            if (naive_line_at(board, mark, cell % width, cell / width, WAYS[way][0], WAYS[way][1]))
                for (int i = 0; i < board->rules.in_a_row; i++)
                    winning[cell + i * (WAYS[way][1] * width + WAYS[way][0])] = true;
    CellList list = {0};
    for (int cell = 0; cell < cells; cell++)
        if (winning[cell])
            cell_list_add(&list, cell);
    return list;
}

static void assert_winning_moves_are_naive(const Board *board, Mark mark)
{
    CellList moves;
    board_winning_moves(board, mark, &moves);
    for (int cell = 0; cell < rules_cell_count(board->rules); cell++) {
        Board after = *board;
        after.cells[cell] = (uint8_t)mark;
        bool wins = board->cells[cell] == MARK_NONE && naive_winning_cells(&after, mark).count > 0;
        assert_int_equal(cell_list_has(&moves, cell), wins);
    }
}

static void check_random_game(Random *random, Rules rules)
{
    Board board = position_after(rules, "");
    while (!board_is_over(&board)) {
        CellList cells;
        board_legal_moves(&board, &cells);
        assert_int_equal(cells.count, rules.width * rules.height - board.move_count);
        Mark mark = board_turn(&board);
        board_play(&board, cells.cells[random_below(random, cells.count)]);

        CellList expected = naive_winning_cells(&board, mark);
        assert_int_equal(board.winner, expected.count > 0 ? mark : MARK_NONE);
        board_winning_cells(&board, &cells);
        assert_int_equal(cells.count, expected.count);
        assert_memory_equal(cells.cells, expected.cells, (size_t)cells.count * sizeof *cells.cells);
    }
    Board restored;
    board_restore(&restored, rules, board.moves, board.move_count - 1);
    board_play(&restored, board.moves[board.move_count - 1]);
    assert_int_equal(restored.winner, board.winner);
    assert_memory_equal(restored.cells, board.cells, (size_t)rules_cell_count(rules));

    board_rewind(&board, board.move_count - 1);
    assert_false(board_is_over(&board));
    assert_winning_moves_are_naive(&board, board_turn(&board));
}

TEST(random_games_on_every_shape_agree_with_a_naive_checker)
{
    Random random = {1};
    for (int width = BOARD_MIN_SIDE; width <= BOARD_MAX_SIDE; width++) {
        for (int height = BOARD_MIN_SIDE; height <= BOARD_MAX_SIDE; height++) {
            Rules rules = {width, height, 0, false, false};
            while (!rules_are_valid(rules))
                rules.in_a_row = random_rules(&random, BOARD_MAX_SIDE).in_a_row;
            check_random_game(&random, rules);
            rules.exact = true;
            check_random_game(&random, rules);
        }
    }
}

TEST(particular_lines_have_the_right_number_of_cells)
{
    static const struct {
        Rules rules;
        int winning_cells;
        const char *moves;
    } CASES[] = {
        {{3, 3, 3, false, false}, 3, "a1 b1 c1 a2 b2 c2 b3 a3 c3"}, // on the ninth move
        {{3, 3, 3, false, false}, 5, "a1 b1 c1 a2 a3 c2 c3 b3 b2"}, // two lines at once
        {{7, 3, 4, false, false}, 4, "a1 a3 b1 b3 d1 g3 c1"},       // in a gap
        {{7, 3, 3, false, false}, 5, "a1 a3 b1 b3 d1 d3 e1 g3 c1"}, // a longer line
        {{7, 3, 3, true, false}, 0, "a1 a3 b1 b3 d1 d3 e1 g3 c1"},  // which is not exact
        {{7, 3, 3, true, false},
         3,
         "a1 a3 b1 b3 c2 g3 c3 e3 d1 g1 c1"},                 // but may cross one that is
        {{19, 19, 3, false, false}, 3, "q17 a1 r18 a2 s19"},  // into the last corner
        {{19, 19, 3, false, false}, 3, "a19 a1 b18 a2 c17"},  // out of another
        {{5, 5, 3, false, false}, 0, "d1 a5 e1 c5 a2"},       // a row does not wrap
        {{5, 5, 3, false, false}, 0, "d1 a5 e2 c5 a4"},       // nor a falling diagonal
        {{5, 5, 3, false, false}, 0, "b1 a5 a2 c5 e2"},       // nor a rising one
        {{3, 5, 4, false, false}, 0, "a1 a5 b1 b5 c1 c5 a2"}, // a full row can be too short
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Board board = position_after(CASES[i].rules, CASES[i].moves);
        CellList cells;
        board_winning_cells(&board, &cells);
        assert_int_equal(cells.count, CASES[i].winning_cells);
        assert_int_equal(board.winner, CASES[i].winning_cells > 0 ? MARK_X : MARK_NONE);
    }
}

TEST(an_illegal_move_has_its_cause)
{
    Board board = position_after(TIC_TAC_TOE, "a1 a2 b1 b2");
    assert_int_equal(board_check_move(&board, 0), MOVE_CELL_TAKEN);
    assert_int_equal(board_check_move(&board, -1), MOVE_OFF_BOARD);
    assert_int_equal(board_check_move(&board, 9), MOVE_OFF_BOARD);
    assert_int_equal(board_check_move(&board, (INT64_C(1) << 32) + 2), MOVE_OFF_BOARD);
    board_play(&board, 2);
    assert_int_equal(board_check_move(&board, 8), MOVE_AFTER_END);
    assert_int_equal(board_check_move(&board, 9), MOVE_AFTER_END);
}

TEST(exact_matters_only_where_an_overline_fits)
{
    assert_true(rules_exact_matters((Rules){3, 4, 3, true, false}));
    assert_false(rules_exact_matters((Rules){3, 4, 4, true, false}));
    assert_false(rules_exact_matters((Rules){3, 3, 3, true, false}));
    assert_false(rules_exact_matters(GOMOKU));
    assert_true(rules_are_3x3((Rules){3, 3, 3, true, false}));
    assert_false(rules_are_equal(GOMOKU, EXACT_FIVE));
}

TEST(rules_have_limits)
{
    assert_true(rules_are_valid((Rules){3, 19, 19, false, false}));
    assert_true(rules_are_valid((Rules){19, 3, 19, false, false}));
    assert_false(rules_are_valid((Rules){2, 3, 3, false, false}));
    assert_false(rules_are_valid((Rules){3, 20, 3, false, false}));
    assert_false(rules_are_valid((Rules){5, 5, 2, false, false}));
    assert_false(rules_are_valid((Rules){4, 5, 6, false, false}));
}

// Whether some order of moves gives `mark` a line, if the opponent's lines are ignored. That allows
// every legal game and more, so a "no" rules out a win.
static bool some_order_makes_a_line(Board *board, Mark mark)
{
    bool found = false;
    for (int cell = 0; cell < rules_cell_count(board->rules) && !found; cell++) {
        if (board->cells[cell] != MARK_NONE)
            continue;
        board_play(board, cell);
        found = board->winner == mark;
        board->winner = MARK_NONE;
        found = found || some_order_makes_a_line(board, mark);
        board_rewind(board, board->move_count - 1);
    }
    return found;
}

static void check_possible_lines(Board *board, void *context)
{
    int *answers = context;
    for (Mark mark = MARK_X; mark <= MARK_O; mark++) {
        bool can = board_can_make_line(board, mark);
        if (board->winner != MARK_NONE)
            assert_int_equal(can, board->winner == mark);
        else
            assert_int_equal(can, some_order_makes_a_line(board, mark));
        answers[can]++;
    }
}

TEST(who_can_make_a_line_agrees_with_brute_force)
{
    for_each_3x3_position(check_possible_lines, (int[2]){0});

    Random random = {21};
    int answers[2] = {0};
    for (int i = 0; i < 1500; i++) {
        Rules rules = random_rules(&random, 5);
        Board board = random_quiet_position(&random, rules, 1 + i % 7);
        if (rules_cell_count(rules) - board.move_count <= 7)
            check_possible_lines(&board, answers);
    }
    assert_true(answers[false] > 200 && answers[true] > 200);
}

TEST(a_position_is_dead_once_neither_side_can_make_a_line)
{
    Board board = position_after((Rules){7, 6, 6, false, false},
                                 "a1 b1 c2 b2 b3 c3 e4 d4 d5 e5 f6 d6 c1 d2 e1 f1 a4 a3 g2 g3 f4 "
                                 "e3 b5 c4 g5 a2 c5");
    assert_true(board_is_dead(&board));
    board_rewind(&board, 12);
    assert_false(board_is_dead(&board));

    board = position_after(TIC_TAC_TOE, "b2 a1 c1 a3 a2 c2 b1 b3");
    assert_false(board_can_make_line(&board, MARK_O));
    // The last cell would complete a row of O's, but the move is X's.
    board = position_after(TIC_TAC_TOE, "b2 a3 a1 c3 c2 a2 c1 b1");
    assert_true(board_completes_line(&board, cell_named(TIC_TAC_TOE, "b3"), MARK_O));
    assert_false(board_can_make_line(&board, MARK_O));
}

TEST(an_overline_is_no_line_under_the_exact_rule)
{
    Board board = position_after((Rules){4, 3, 3, true, false}, "a1 a2 b1 b3 d1");
    assert_int_equal(board_window_gaps(&board, 0, 0, MARK_X), NO_WINDOW);
    board.rules.exact = false;
    assert_int_equal(board_window_gaps(&board, 0, 0, MARK_X), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_has_the_published_number_of_games),
        cmocka_unit_test(the_tree_has_the_published_number_of_positions),
        cmocka_unit_test(random_games_on_every_shape_agree_with_a_naive_checker),
        cmocka_unit_test(particular_lines_have_the_right_number_of_cells),
        cmocka_unit_test(an_illegal_move_has_its_cause),
        cmocka_unit_test(exact_matters_only_where_an_overline_fits),
        cmocka_unit_test(rules_have_limits),
        cmocka_unit_test(who_can_make_a_line_agrees_with_brute_force),
        cmocka_unit_test(a_position_is_dead_once_neither_side_can_make_a_line),
        cmocka_unit_test(an_overline_is_no_line_under_the_exact_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
