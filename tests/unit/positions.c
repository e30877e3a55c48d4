#include "positions.h"

#include "oracle.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

enum { WON = 2 * BOARD_MAX_CELLS }; // less the number of moves on the final board

int cell_named(Rules rules, const char *name)
{
    return (int)(strtol(name + 1, NULL, 10) - 1) * rules.width + (name[0] - 'a');
}

Board position_after(Rules rules, const char *moves)
{
    Board board;
    board_init(&board, rules);
    while (*moves) {
        assert_int_equal(board_check_move(&board, cell_named(rules, moves)), MOVE_LEGAL);
        board_play(&board, cell_named(rules, moves));
        moves += strcspn(moves, " ");
        moves += strspn(moves, " ");
    }
    return board;
}

Rules random_rules(Random *random, int max_side)
{
    int sizes = max_side - BOARD_MIN_SIDE + 1;
    Rules rules = {0};
    do {
        rules.width = BOARD_MIN_SIDE + random_below(random, sizes);
        rules.height = BOARD_MIN_SIDE + random_below(random, sizes);
        // Short lines are the likelier, since random play seldom makes a long one.
        rules.in_a_row = BOARD_MIN_SIDE + random_below(random, 1 + random_below(random, sizes));
    } while (!rules_are_valid(rules));
    rules.exact = random_below(random, 2) == 1;
    return rules;
}

static bool play_quiet_move(Random *random, Board *board)
{
    CellList moves;
    board_legal_moves(board, &moves);
    while (moves.count > 0) {
        int pick = random_below(random, moves.count);
        Mark mark = board_turn(board);
        board_play(board, moves.cells[pick]);
        CellList threats;
        board_winning_moves(board, mark, &threats);
        if (threats.count == 0)
            return true;
        board_rewind(board, board->move_count - 1);
        moves.cells[pick] = moves.cells[--moves.count];
    }
    return false;
}

Board random_quiet_position(Random *random, Rules rules, int empty)
{
    Board board;
    board_init(&board, rules);
    while (rules_cell_count(rules) - board.move_count > empty && play_quiet_move(random, &board))
        continue;
    return board;
}

Board random_endgame(Random *random, Rules rules, int empty)
{
    for (;;) {
        Board board = random_quiet_position(random, rules, empty);
        if (rules_cell_count(rules) - board.move_count == empty)
            return board;
    }
}

static void visit_new_positions(Board *board, bool *seen, void (*visit)(Board *, void *),
                                void *context)
{
    int index = 0;
    for (int cell = 0; cell < 9; cell++)
        index = 3 * index + board->cells[cell];
    if (seen[index])
        return;
    seen[index] = true;
    visit(board, context);
    for (int cell = 0; cell < 9; cell++) {
        if (board_check_move(board, cell) != MOVE_LEGAL)
            continue;
        board_play(board, cell);
        visit_new_positions(board, seen, visit, context);
        board_rewind(board, board->move_count - 1);
    }
}

void for_each_3x3_position(void (*visit)(Board *board, void *context), void *context)
{
    bool seen[ORACLE_POSITIONS] = {false};
    Board board = position_after(TIC_TAC_TOE, "");
    visit_new_positions(&board, seen, visit, context);
}

// Plain alpha-beta. The score is for the side that plays `cell`.
static int score_move(Board *board, int cell, int alpha, int beta)
{
    board_play(board, cell);
    int score = board->winner != MARK_NONE ? WON - board->move_count : 0;
    if (!board_is_over(board)) {
        score = beta;
        for (int reply = 0; reply < rules_cell_count(board->rules) && score > alpha; reply++) {
            if (board->cells[reply] != MARK_NONE)
                continue;
            int after = -score_move(board, reply, -score, -alpha);
            score = after < score ? after : score;
        }
    }
    board_rewind(board, board->move_count - 1);
    return score;
}

Choice brute_force(Board *board, int cell)
{
    int score = score_move(board, cell, -WON, WON);
    if (score == 0)
        return (Choice){cell, VERDICT_DRAW, 0};
    return (Choice){cell, score > 0 ? VERDICT_WIN : VERDICT_LOSS,
                    WON - abs(score) - board->move_count};
}

Board after_line(Board board, const CellList *line)
{
    for (int i = 0; i < line->count; i++) {
        assert_int_equal(board_check_move(&board, line->cells[i]), MOVE_LEGAL);
        board_play(&board, line->cells[i]);
    }
    return board;
}

void assert_line_blocks(Board board, const CellList *line)
{
    for (int i = 0; i < line->count; i++) {
        CellList forced;
        board_winning_moves(&board, board_turn(&board), &forced);
        if (forced.count == 0)
            board_winning_moves(&board, mark_opponent(board_turn(&board)), &forced);
        assert_true(forced.count == 0 || cell_list_has(&forced, line->cells[i]));
        board_play(&board, line->cells[i]);
    }
}

void assert_well_formed(const Board *board, const Analysis *analysis)
{
    assert_true(analysis->count > 0);
    CellList seen = {0};
    for (int i = 0; i < analysis->count; i++) {
        Choice choice = analysis->choices[i];
        assert_int_equal(board_check_move(board, choice.cell), MOVE_LEGAL);
        assert_false(cell_list_has(&seen, choice.cell));
        cell_list_add(&seen, choice.cell);
        assert_true(i == 0 || choice_rank(analysis->choices[i - 1]) >= choice_rank(choice));
    }
    if (analysis->verdict != VERDICT_UNKNOWN)
        assert_int_equal(analysis->choices[0].verdict, analysis->verdict);
}

void assert_sound(Board *board, const Analysis *analysis)
{
    assert_well_formed(board, analysis);
    Choice exact[BOARD_MAX_CELLS];
    Choice best = {NO_CELL, VERDICT_LOSS, 0};
    CellList empty;
    board_legal_moves(board, &empty);
    for (int i = 0; i < empty.count; i++) {
        int cell = empty.cells[i];
        exact[cell] = brute_force(board, cell);
        best = choice_rank(exact[cell]) > choice_rank(best) ? exact[cell] : best;
    }
    if (analysis->verdict != VERDICT_UNKNOWN)
        assert_int_equal(analysis->verdict, best.verdict);
    for (int i = 0; i < analysis->count; i++) {
        Choice choice = analysis->choices[i];
        if (choice.verdict == VERDICT_UNKNOWN)
            continue;
        assert_int_equal(choice.verdict, exact[choice.cell].verdict);
        assert_true(choice.plies >= exact[choice.cell].plies);
    }
}

void assert_same_analysis(const Analysis *a, const Analysis *b)
{
    assert_int_equal(a->verdict, b->verdict);
    assert_int_equal(a->count, b->count);
    assert_memory_equal(a->choices, b->choices, (size_t)a->count * sizeof *a->choices);
}

bool stop_after_countdown(void *context, int percent)
{
    assert_in_range(percent, 0, 100);
    int *calls_left = context;
    return --*calls_left < 0;
}
