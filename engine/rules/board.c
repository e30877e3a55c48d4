#include "board.h"

#include <assert.h>
#include <string.h>

// How many of `mark` follow `cell` without a gap. `way` is 1 or -1.
static inline int run_length(const Board *board, int cell, Mark mark, int direction, int way)
{
    int column = cell % board->rules.width;
    int row = cell / board->rules.width;
    for (int length = 0;; length++) {
        column += way * DIRECTION_STEPS[direction].columns;
        row += way * DIRECTION_STEPS[direction].rows;
        int next = rules_cell_at(board->rules, column, row);
        if (next == NO_CELL || board->cells[next] != mark)
            return length;
    }
}

static bool length_wins(Rules rules, Mark mark, int length)
{
    return rules_are_exact_for(rules, mark) ? length == rules.in_a_row : length >= rules.in_a_row;
}

bool board_completes_line(const Board *board, int cell, Mark mark)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int behind = run_length(board, cell, mark, direction, -1);
        int ahead = run_length(board, cell, mark, direction, 1);
        if (length_wins(board->rules, mark, behind + 1 + ahead))
            return true;
    }
    return false;
}

bool board_has_line(const Board *board)
{
    for (int i = 0; i < board->move_count; i++)
        if (board_completes_line(board, board->moves[i], mark_of_move(i)))
            return true;
    return false;
}

static bool holds(const Board *board, int cell, Mark mark)
{
    return cell != NO_CELL && board->cells[cell] == mark;
}

int board_window_gaps(const Board *board, int first, int direction, Mark mark)
{
    Rules rules = board->rules;
    if (first == NO_CELL || rules_step(rules, first, direction, rules.in_a_row - 1) == NO_CELL)
        return NO_WINDOW;
    int stride = DIRECTION_STEPS[direction].rows * rules.width + DIRECTION_STEPS[direction].columns;
    int gaps = 0;
    for (int i = 0; i < rules.in_a_row; i++) {
        Mark found = board->cells[first + i * stride];
        if (found == mark_opponent(mark))
            return NO_WINDOW;
        gaps += found == MARK_NONE;
    }
    bool overline = rules_are_exact_for(rules, mark) &&
                    (holds(board, rules_step(rules, first, direction, -1), mark) ||
                     holds(board, rules_step(rules, first, direction, rules.in_a_row), mark));
    return overline ? NO_WINDOW : gaps;
}

bool board_can_make_line(const Board *board, Mark mark)
{
    if (board->winner != MARK_NONE)
        return board->winner == mark;
    int cell_count = rules_cell_count(board->rules);
    int moves_left = (cell_count - board->move_count + (board_turn(board) == mark)) / 2;
    for (int first = 0; first < cell_count; first++)
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            if (board_window_gaps(board, first, direction, mark) <= moves_left)
                return true;
    return false;
}

bool board_is_dead(const Board *board)
{
    return !board_is_over(board) && !board_can_make_line(board, MARK_X) &&
           !board_can_make_line(board, MARK_O);
}

void board_init(Board *board, Rules rules)
{
    assert(rules_are_valid(rules));
    // Only the cells in use are cleared: a Board is set up for every move, and 3x3 has 9 of 361.
    board->rules = rules;
    board->winner = MARK_NONE;
    board->move_count = 0;
    memset(board->cells, MARK_NONE, (size_t)rules_cell_count(rules));
}

void board_restore(Board *board, Rules rules, const uint16_t *moves, int move_count)
{
    board_init(board, rules);
    board->move_count = move_count;
    for (int i = 0; i < move_count; i++) {
        board->moves[i] = moves[i];
        board->cells[moves[i]] = (uint8_t)mark_of_move(i);
    }
}

Mark board_turn(const Board *board)
{
    return mark_of_move(board->move_count);
}

static Foul foul_by(const Board *board, int cell, Mark mark)
{
    return board->rules.renju && mark == MARK_X ? renju_foul(board->cells, cell) : FOUL_NONE;
}

Foul board_foul(const Board *board, int cell)
{
    return foul_by(board, cell, board_turn(board));
}

bool board_may_play(const Board *board, int cell, Mark mark)
{
    return board->cells[cell] == MARK_NONE && foul_by(board, cell, mark) == FOUL_NONE;
}

static bool has_legal_move(const Board *board)
{
    if (!board->rules.renju)
        return board->move_count < rules_cell_count(board->rules);
    for (int cell = 0; cell < RENJU_CELLS; cell++)
        if (board_may_play(board, cell, board_turn(board)))
            return true;
    return false;
}

bool board_is_over(const Board *board)
{
    return board->winner != MARK_NONE || !has_legal_move(board);
}

Legality board_check_move(const Board *board, int64_t cell)
{
    if (board_is_over(board))
        return MOVE_AFTER_END;
    if (cell < 0 || cell >= rules_cell_count(board->rules))
        return MOVE_OFF_BOARD;
    if (board->cells[cell] != MARK_NONE)
        return MOVE_CELL_TAKEN;
    return board_foul(board, (int)cell) == FOUL_NONE ? MOVE_LEGAL : MOVE_FORBIDDEN;
}

void board_play(Board *board, int cell)
{
    assert(cell >= 0 && cell < rules_cell_count(board->rules));
    assert(board->winner == MARK_NONE && board->cells[cell] == MARK_NONE);
    Mark mark = board_turn(board);
    board->cells[cell] = (uint8_t)mark;
    board->moves[board->move_count++] = (uint16_t)cell;
    if (board_completes_line(board, cell, mark))
        board->winner = mark;
}

Board board_after(Board board, int cell)
{
    board_play(&board, cell);
    return board;
}

void board_play_foul(Board *board, int cell)
{
    assert(board_check_move(board, cell) == MOVE_FORBIDDEN);
    board_play(board, cell);
    board->winner = MARK_O;
}

void board_rewind(Board *board, int move_count)
{
    assert(move_count >= 0);
    while (board->move_count > move_count) {
        board->cells[board->moves[--board->move_count]] = MARK_NONE;
        board->winner = MARK_NONE;
    }
}

CellList board_line(Board board, int cell, const CellList *rest)
{
    CellList line = {1, {(uint16_t)cell}};
    board_play(&board, cell);
    for (int i = 0; i < rest->count && board_check_move(&board, rest->cells[i]) == MOVE_LEGAL;
         i++) {
        board_play(&board, rest->cells[i]);
        cell_list_add(&line, rest->cells[i]);
    }
    return line;
}

void board_legal_moves(const Board *board, CellList *list)
{
    list->count = 0;
    for (int cell = 0; cell < rules_cell_count(board->rules); cell++)
        if (board_may_play(board, cell, board_turn(board)))
            cell_list_add(list, cell);
}

void board_forbidden_moves(const Board *board, CellList *list)
{
    list->count = 0;
    if (!board->rules.renju || board_is_over(board))
        return;
    for (int cell = 0; cell < RENJU_CELLS; cell++)
        if (board->cells[cell] == MARK_NONE && !board_may_play(board, cell, board_turn(board)))
            cell_list_add(list, cell);
}

void board_winning_moves(const Board *board, Mark mark, CellList *list)
{
    list->count = 0;
    for (int cell = 0; cell < rules_cell_count(board->rules); cell++)
        if (board->cells[cell] == MARK_NONE && board_completes_line(board, cell, mark))
            cell_list_add(list, cell);
}

void board_winning_cells(const Board *board, CellList *list)
{
    list->count = 0;
    if (board->winner == MARK_NONE || board->winner == board_turn(board)) // won by a foul
        return;

    bool winning[BOARD_MAX_CELLS] = {false};
    int last = board->moves[board->move_count - 1];
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int behind = run_length(board, last, board->winner, direction, -1);
        int ahead = run_length(board, last, board->winner, direction, 1);
        if (!length_wins(board->rules, board->winner, behind + 1 + ahead))
            continue;
        for (int distance = -behind; distance <= ahead; distance++)
            winning[rules_step(board->rules, last, direction, distance)] = true;
    }
    for (int cell = 0; cell < rules_cell_count(board->rules); cell++)
        if (winning[cell])
            cell_list_add(list, cell);
}
