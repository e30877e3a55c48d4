#include "cells.h"
#include "positions.h"
#include "reason.h"
#include "unit.h"

// Everything here asks only board_completes_line, which the reasons use for wins and blocks alone.
static Board with_mark(Board board, int cell, Mark mark)
{
    board.cells[cell] = (uint8_t)mark;
    return board;
}

static int count_threats(const Board *board, Mark mark)
{
    CellList threats;
    board_winning_moves(board, mark, &threats);
    return threats.count;
}

static bool forks_at(const Board *board, int cell, Mark mark)
{
    Board after = with_mark(*board, cell, mark);
    return board->cells[cell] == MARK_NONE && count_threats(&after, mark) > 1;
}

static bool can_fork(const Board *board, Mark mark)
{
    for (int cell = 0; cell < rules_cell_count(board->rules); cell++)
        if (forks_at(board, cell, mark))
            return true;
    return false;
}

static void assert_cells_hold(const Board *board, const CellList *cells, Mark mark)
{
    for (int i = 0; i < cells->count; i++)
        assert_int_equal(board->cells[cells->cells[i]], mark);
}

// The mover must have no win at once.
static void check_attack(const Board *after, Mark mover, const Reason *reason)
{
    static const int THREATS[] = {
        [REASON_FOUR_THREE] = 1, [REASON_FOUR] = 1, [REASON_AVERTS_FORK] = 1};
    assert_int_equal(count_threats(after, mark_opponent(mover)), 0);
    assert_cells_hold(after, &reason->marks, mover);
    assert_cells_hold(after, &reason->threats, MARK_NONE);
    assert_true(cell_list_has(&reason->marks, reason->cell));
    if (reason->kind == REASON_FORK)
        assert_int_equal(reason->threats.count, count_threats(after, mover));
    else
        assert_int_equal(count_threats(after, mover), THREATS[reason->kind]);
    for (int i = 0; i < reason->threats.count; i++) {
        int cell = reason->threats.cells[i];
        assert_true(board_completes_line(after, cell, mover) || forks_at(after, cell, mover));
    }
}

static void check_move(const Board *board, int cell, int *seen)
{
    Mark mover = board_turn(board);
    Mark opponent = mark_opponent(mover);
    Board after = with_mark(*board, cell, mover);
    Reason reason;
    reason_for_move(board, cell, &reason);
    seen[reason.kind]++;
    assert_int_equal(reason.kind == REASON_WINS, board_completes_line(board, cell, mover));
    if (count_threats(board, mover) > 0)
        return;
    assert_int_equal(reason.kind == REASON_FORK,
                     count_threats(&after, mover) > 1 && count_threats(&after, opponent) == 0);

    if (reason.kind == REASON_NONE || reason.kind > REASON_AVERTS_FORK) {
        assert_false(board_completes_line(board, cell, opponent));
        assert_true(reason.kind == REASON_NONE || count_threats(&after, mover) == 0);
        bool is_defence =
            reason.kind == REASON_STOPS_FOUR_THREE || reason.kind == REASON_BLOCKS_TWO ||
            reason.kind == REASON_STOPS_DOUBLE_THREE || reason.kind == REASON_OBSTRUCTS;
        if (reason.kind != REASON_STAYS_CLOSE)
            assert_cells_hold(&after, &reason.marks, is_defence ? opponent : mover);
    } else if (reason.kind == REASON_BLOCKS) {
        assert_true(board_completes_line(board, cell, opponent));
        assert_true(reason.marks.count >= board->rules.in_a_row - 1);
        assert_cells_hold(board, &reason.marks, opponent);
    } else if (reason.kind == REASON_BLOCKS_THREE || reason.kind == REASON_STOPS_FORK) {
        assert_true(forks_at(board, reason.threats.cells[0], opponent));
        assert_false(can_fork(&after, opponent));
        assert_cells_hold(board, &reason.marks, opponent);
    } else {
        check_attack(&after, mover, &reason);
    }
}

static void check_position(Board *board, void *seen)
{
    for (int cell = 0; cell < rules_cell_count(board->rules); cell++)
        if (board_check_move(board, cell) == MOVE_LEGAL)
            check_move(board, cell, seen);
}

TEST(every_reason_agrees_with_brute_force)
{
    int seen[REASON_STAYS_CLOSE + 1] = {0};
    for_each_3x3_position(check_position, seen);
    assert_int_equal(seen[REASON_OPEN_THREE] + seen[REASON_BLOCKS_THREE], 0);

    Random random = {22};
    for (int i = 0; i < 300; i++) {
        Rules rules = {6 + i % 2, 6, 4 + (i % 5 == 0), i % 3 == 0, false};
        Board board = random_quiet_position(&random, rules, 20 + i % 14);
        check_position(&board, seen);
    }
    for (int kind = REASON_NONE; kind <= REASON_AVERTS_FORK; kind++)
        assert_true(seen[kind] >= 20);
}

TEST(a_reason_lights_its_lines)
{
    const struct {
        Rules rules;
        const char *moves, *move;
        ReasonKind kind;
        const char *marks, *threats;
    } examples[] = {
        {TIC_TAC_TOE, "a1 b2 c3 c1", "a3", REASON_FORK, "a1 a3 c3", "a2 b3"},
        {TIC_TAC_TOE, "a1 b2 b1", "c1", REASON_BLOCKS, "a1 b1", "c1"},
        {TIC_TAC_TOE, "a1 b2 b1 b3", "c1", REASON_WINS, "a1 b1 c1", ""},
        {GOMOKU, "h8 a1 i8 a3", "j8", REASON_OPEN_THREE, "h8 i8 j8", "g8 k8"},
        {GOMOKU, "h8 a1 i8 a3 j8", "k8", REASON_BLOCKS_THREE, "h8 i8 j8", "g8"},
        {GOMOKU, "h8 g8 i8 a1 j8 a3 k9 o1 k10 o3", "k8", REASON_FOUR_THREE, "h8 i8 j8 k8 k9 k10",
         "l8 k7 k11"},
        {GOMOKU, "h8 a1 i8 a3 j9 o1 j10 o3", "j8", REASON_DOUBLE_THREE, "h8 i8 j8 j9 j10",
         "g8 k8 j7 j11"},
        {GOMOKU, "a1 a9 b1 c9 c1 e9 f1 o9", "e1", REASON_FOUR, "a1 b1 c1 e1 f1", "d1"},
        {EXACT_FIVE, "a1 a9 b1 c9 c1 e9 f1 o9", "e1", REASON_EXTENDS, "e1 f1", ""},
        {TIC_TAC_TOE, "a1 b2 c3", "b1", REASON_AVERTS_FORK, "b1 b2", "b3"},
        {TIC_TAC_TOE, "a1", "b2", REASON_CENTER, "", ""},
        {TIC_TAC_TOE, "b2", "c1", REASON_CORNER, "", ""},
        {GOMOKU, "h8 a1 i8 a3 j8 o1 k8 o3", "h10", REASON_NONE, "", ""}, // it passes up a win
        {GOMOKU, "h8 g8 i8 a1 j8 a3 k9 o1 k10", "k8", REASON_STOPS_FOUR_THREE, "h8 i8 j8 k9 k10",
         "k8"},
        {GOMOKU, "h8 g8 i8 a1 j8 a3 k9 o1", "k10", REASON_PREPARES_FOUR_THREE, "h8 i8 j8 k9 k10",
         "k8"},
        {GOMOKU, "h8 a1 i8 a3 j9 o1 j11", "j8", REASON_STOPS_DOUBLE_THREE, "h8 i8 j9 j11", "j8"},
        {GOMOKU, "h8 g8 i8 a1", "j8", REASON_THREE, "h8 i8 j8", ""},
        {GOMOKU, "h8 a1", "j10", REASON_OPEN_TWO, "h8 j10", ""},
        {GOMOKU, "h8 a1 i8", "j8", REASON_BLOCKS_TWO, "h8 i8", "j8"},
        {GOMOKU, "h8 g8 i8 a1 j8", "k8", REASON_OBSTRUCTS, "h8 i8 j8", ""},
        {GOMOKU, "h8 g8", "i8", REASON_EXTENDS, "h8 i8", ""},
        {GOMOKU, "h8 g9", "f7", REASON_STAYS_CLOSE, "h8 g9", ""},
        // Against a double three, the closed or open three that a block makes is beside the point.
        {GOMOKU, "h8 g9 i8 g10 j9 a1 g11 a3 j10 o1 j8", "g8", REASON_OBSTRUCTS, "h8 i8 j8", ""},
        {GOMOKU, "h8 g9 i8 g10 j9 a1 j10 o1 j8", "g8", REASON_OBSTRUCTS, "h8 i8 j8", ""},
        // Under renju a double three is forbidden, so O need not stop it, and can aim at it.
        {RENJU_RULES, "h8 a1 i8 a3 j9 o1 j10 o3", "j8", REASON_FORBIDDEN, "", ""},
        {RENJU_RULES, "h8 k7 i8 l6 j9 m5 j10 a1 o3", "n4", REASON_FORBIDDEN_BLOCK, "k7 l6 m5 n4",
         "j8"},
    };
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        Rules rules = examples[i].rules;
        Board board = position_after(rules, examples[i].moves);
        Reason reason;
        reason_for_move(&board, cell_named(rules, examples[i].move), &reason);
        assert_int_equal(reason.kind, examples[i].kind);
        assert_cells(rules, &reason.marks, examples[i].marks);
        assert_cells(rules, &reason.threats, examples[i].threats);
    }
}

TEST(an_open_four_is_told_from_a_double_four)
{
    const struct {
        const char *moves, *move;
        bool is_open_four;
    } examples[] = {
        {"h8 a1 j8 a3 k8 o1", "i8", true},
        {"h8 a1 j8 a3 k8 o1 f8 o3", "i8", true}, // f8 is in line, past the gap
        {"f8 a1 h8 a3 j8 o1 l8 o3", "i8", false},
        {"h8 g8 i8 a1 j8 k12 k9 o1 k10 o3 k11 a3", "k8", false},
    };
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        Board board = position_after(GOMOKU, examples[i].moves);
        int cell = cell_named(GOMOKU, examples[i].move);
        Reason reason;
        reason_for_move(&board, cell, &reason);
        assert_int_equal(reason.kind, REASON_FORK);
        assert_int_equal(reason.is_open_four, examples[i].is_open_four);
        board_play(&board, cell);
        assert_true(reason_for_standing_threat(&board, &reason));
        assert_int_equal(reason.is_open_four, examples[i].is_open_four);
    }
}

TEST(a_forced_line_is_named_for_the_move_that_decides_it)
{
    const struct {
        Rules rules;
        const char *moves, *line;
        ReasonKind kind;
        const char *cell;
        int lead_up;
        bool is_by_fours;
    } examples[] = {
        {TIC_TAC_TOE, "b2 b1", "a1 c3 a3 a2 c1", REASON_FORK, "a3", 2, false},
        {TIC_TAC_TOE, "a1 b1 a2 b2", "a3", REASON_WINS, "a3", 0, false},
        {TIC_TAC_TOE, "b2 b1", "a1 c3 a3", REASON_NONE, "a1", 0, false},
        {GOMOKU, "h8 g8 i8 a1 j8 a3 k9 o1 k10 o3", "k8 l8 k7 k6 k11", REASON_FOUR_THREE, "k8", 0,
         false},
        {GOMOKU, "h8 g8 i8 a1 j8 a3 k9 o1 h10 g10 i10 o3 j10 o5", "k10 l10 k8 l8 k7 k6 k11",
         REASON_FOUR_THREE, "k8", 2, true},
    };
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        Rules rules = examples[i].rules;
        Board board = position_after(rules, examples[i].moves);
        CellList line = cells_named(rules, examples[i].line);
        Reason reason;
        assert_int_equal(reason_for_win(&board, &line, SUBJECT_MOVE, &reason),
                         examples[i].kind != REASON_NONE);
        assert_int_equal(reason.kind, examples[i].kind);
        assert_int_equal(reason.cell, cell_named(rules, examples[i].cell));
        assert_int_equal(reason.lead_up.count, examples[i].lead_up);
        assert_int_equal(reason.subject,
                         examples[i].lead_up > 0 ? SUBJECT_LATER_MOVE : SUBJECT_MOVE);
        assert_int_equal(reason.is_by_fours, examples[i].is_by_fours);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_reason_agrees_with_brute_force),
        cmocka_unit_test(a_reason_lights_its_lines),
        cmocka_unit_test(an_open_four_is_told_from_a_double_four),
        cmocka_unit_test(a_forced_line_is_named_for_the_move_that_decides_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
