#include "reason.h"

enum { SHORTEST_LINE_WITH_THREES = 4 };

// What a mark makes on the lines through its cell.
typedef struct {
    int fours;  // lines with a threat
    int threes; // other lines with an open three
    int threat_count;
    bool is_mark[BOARD_MAX_CELLS];
    bool is_threat[BOARD_MAX_CELLS];
} Attack;

// A copy with one more mark, whoever is to move. Only its cells and rules mean anything.
static Board with_mark(const Board *board, int cell, Mark mark)
{
    Board copy = *board;
    copy.cells[cell] = (uint8_t)mark;
    return copy;
}

// Adds the windows through the mark in `cell` that need one more. Returns whether there are any.
static bool add_fours(const Board *board, int cell, int direction, Attack *attack)
{
    Rules rules = board->rules;
    bool found = false;
    for (int start = 1 - rules.in_a_row; start <= 0; start++) {
        int first = rules_step(rules, cell, direction, start);
        if (first == NO_CELL || board_window_gaps(board, first, direction, board->cells[cell]) != 1)
            continue;
        found = true;
        for (int i = 0; i < rules.in_a_row; i++) {
            int member = rules_step(rules, first, direction, i);
            bool is_empty = board->cells[member] == MARK_NONE;
            attack->threat_count += is_empty && !attack->is_threat[member];
            (is_empty ? attack->is_threat : attack->is_mark)[member] = true;
        }
    }
    return found;
}

// Adds the marks of an open three through `cell`, and the cells that would make it an open four.
static bool add_open_three(const Board *board, int cell, int direction, Attack *attack)
{
    Rules rules = board->rules;
    bool found = false;
    for (int distance = 1 - rules.in_a_row; distance < rules.in_a_row; distance++) {
        int next = rules_step(rules, cell, direction, distance);
        if (next == NO_CELL || board->cells[next] != MARK_NONE)
            continue;
        Board after = with_mark(board, next, board->cells[cell]);
        Attack four = {0};
        add_fours(&after, cell, direction, &four);
        if (four.threat_count < 2)
            continue;
        found = attack->is_threat[next] = true;
        for (int other = 0; other < rules_cell_count(rules); other++)
            attack->is_mark[other] |= four.is_mark[other] && other != next;
    }
    return found;
}

static Attack fours_at(const Board *board, int cell, Mark mark)
{
    Board after = with_mark(board, cell, mark);
    Attack attack = {0};
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        attack.fours += add_fours(&after, cell, direction, &attack);
    return attack;
}

// A fork needs no threes, so they are left out of it.
static Attack attack_at(const Board *board, int cell, Mark mark)
{
    Attack attack = fours_at(board, cell, mark);
    if (attack.threat_count > 1 || board->rules.in_a_row < SHORTEST_LINE_WITH_THREES)
        return attack;
    Board after = with_mark(board, cell, mark);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        if (!add_fours(&after, cell, direction, &attack))
            attack.threes += add_open_three(&after, cell, direction, &attack);
    return attack;
}

static ReasonKind kind_of(const Attack *attack)
{
    if (attack->threat_count > 1)
        return REASON_FORK;
    if (attack->fours > 0)
        return attack->threes > 0 ? REASON_FOUR_THREE : REASON_FOUR;
    if (attack->threes > 0)
        return attack->threes > 1 ? REASON_DOUBLE_THREE : REASON_OPEN_THREE;
    return REASON_NONE;
}

static void describe(const Attack *attack, ReasonKind kind, Reason *reason)
{
    reason->kind = kind;
    for (int cell = 0; cell < BOARD_MAX_CELLS; cell++) {
        if (attack->is_mark[cell])
            cell_list_add(&reason->marks, cell);
        if (attack->is_threat[cell])
            cell_list_add(&reason->threats, cell);
    }
}

// The lines that `mark` completes in `cell`.
static void list_line(const Board *board, int cell, Mark mark, CellList *line)
{
    Board after = with_mark(board, cell, mark);
    after.winner = mark;
    after.moves[after.move_count++] = (uint16_t)cell;
    board_winning_cells(&after, line);
}

static void describe_block(const Board *board, int cell, Reason *reason)
{
    CellList line;
    list_line(board, cell, mark_opponent(board_turn(board)), &line);
    reason->kind = REASON_BLOCKS;
    for (int i = 0; i < line.count; i++)
        cell_list_add(line.cells[i] == cell ? &reason->threats : &reason->marks, line.cells[i]);
}

static int find_fork(const Board *board, Mark mark)
{
    for (int cell = 0; cell < rules_cell_count(board->rules); cell++)
        if (board->cells[cell] == MARK_NONE && fours_at(board, cell, mark).threat_count > 1)
            return cell;
    return NO_CELL;
}

// Returns whether the move leaves the opponent without the fork that it had.
static bool describe_stopped_fork(const Board *board, int cell, Reason *reason)
{
    Mark opponent = mark_opponent(board_turn(board));
    Board after = with_mark(board, cell, board_turn(board));
    int fork = find_fork(board, opponent);
    if (fork == NO_CELL || find_fork(&after, opponent) != NO_CELL)
        return false;
    Attack attack = fours_at(board, fork, opponent);
    bool is_three = attack.fours == 1 && board->rules.in_a_row >= SHORTEST_LINE_WITH_THREES;
    attack.is_mark[fork] = false;
    describe(&attack, is_three ? REASON_BLOCKS_THREE : REASON_STOPS_FORK, reason);
    reason->threats = (CellList){1, {(uint16_t)fork}};
    return true;
}

void reason_for_move(const Board *board, int cell, Reason *reason)
{
    Mark mover = board_turn(board);
    *reason = (Reason){.cell = cell};
    if (board_completes_line(board, cell, mover)) {
        reason->kind = REASON_WINS;
        list_line(board, cell, mover, &reason->marks);
        return;
    }

    // An attack counts for nothing while the opponent can win at once.
    CellList threats;
    board_winning_moves(board, mark_opponent(mover), &threats);
    bool blocks = board_completes_line(board, cell, mark_opponent(mover));
    bool is_safe = threats.count == (blocks ? 1 : 0);
    Attack attack = attack_at(board, cell, mover);
    ReasonKind kind = is_safe ? kind_of(&attack) : REASON_NONE;

    if (blocks && kind != REASON_FORK && kind != REASON_FOUR_THREE) {
        describe_block(board, cell, reason);
        return;
    }
    bool is_slow = kind == REASON_NONE || kind == REASON_OPEN_THREE;
    if (is_safe && is_slow && describe_stopped_fork(board, cell, reason))
        return;
    if (kind != REASON_NONE)
        describe(&attack, kind, reason);
}

void reason_for_reply(const Board *board, int cell, int reply, Reason *reason)
{
    Board after = *board;
    board_play(&after, cell);
    *reason = (Reason){0};
    if (board_check_move(&after, reply) == MOVE_LEGAL)
        reason_for_move(&after, reply, reason);
    reason->subject = SUBJECT_REPLY;
}
