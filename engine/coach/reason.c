// reason_for_move gives the first of these that applies: a win, a double threat, a block, an attack
// or a defence against one, and last what a quiet move builds or hinders.
#include "reason.h"

#include <stdlib.h>

enum {
    SHORTEST_LINE_WITH_THREES = 4,
    FIVE = 5, // the only length at which players speak of twos, closed threes and VCF
    NEAR_STEPS = 2,
    OPENING_MOVES = 8,
    // How many marks each shape lacks.
    FOUR_GAPS = 1,
    THREE_GAPS = 2,
    TWO_GAPS = 3,
};

// What a mark makes on the lines through its cell.
typedef struct {
    int fours;  // lines with a threat
    int threes; // other lines with an open three
    int threat_count;
    bool is_mark[BOARD_MAX_CELLS];
    bool is_threat[BOARD_MAX_CELLS];
} Attack;

typedef struct {
    int first;
    int direction;
    int gaps;
} Window;

// A copy with one more mark, whoever is to move. Only its cells and rules mean anything.
static Board with_mark(const Board *board, int cell, Mark mark)
{
    Board copy = *board;
    copy.cells[cell] = (uint8_t)mark;
    return copy;
}

static bool is_empty(const Board *board, int cell)
{
    return cell != NO_CELL && board->cells[cell] == MARK_NONE;
}

// Shapes

// The window that begins `start` steps from `cell`.
static Window window_at(const Board *board, int cell, int direction, int start, Mark mark)
{
    int first = rules_step(board->rules, cell, direction, start);
    return (Window){first, direction, board_window_gaps(board, first, direction, mark)};
}

// Of the windows through `cell` along one line, that in which `mark` lacks the fewest marks.
static Window fullest_window(const Board *board, int cell, int direction, Mark mark)
{
    Window best = {NO_CELL, direction, NO_WINDOW};
    for (int start = 1 - board->rules.in_a_row; start <= 0; start++) {
        Window window = window_at(board, cell, direction, start, mark);
        if (window.gaps < best.gaps)
            best = window;
    }
    return best;
}

static Window fullest_of_all(const Board *board, int cell, Mark mark)
{
    Window best = {.gaps = NO_WINDOW};
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Window window = fullest_window(board, cell, direction, mark);
        if (window.gaps < best.gaps)
            best = window;
    }
    return best;
}

static void add_marks(const Board *board, Window window, Attack *attack)
{
    for (int i = 0; i < board->rules.in_a_row; i++) {
        int member = rules_step(board->rules, window.first, window.direction, i);
        attack->is_mark[member] |= !is_empty(board, member);
    }
}

// Adds the windows through the mark in `cell` that need one more. Returns whether there are any.
static bool add_fours(const Board *board, int cell, int direction, Attack *attack)
{
    Rules rules = board->rules;
    bool found = false;
    for (int start = 1 - rules.in_a_row; start <= 0; start++) {
        Window window = window_at(board, cell, direction, start, board->cells[cell]);
        if (window.gaps != FOUR_GAPS)
            continue;
        found = true;
        for (int i = 0; i < rules.in_a_row; i++) {
            int member = rules_step(rules, window.first, direction, i);
            bool is_gap = is_empty(board, member);
            attack->threat_count += is_gap && !attack->is_threat[member];
            (is_gap ? attack->is_threat : attack->is_mark)[member] = true;
        }
    }
    return found;
}

// Adds the marks of an open three through `cell`, and the cells that would make it an open four.
static bool add_open_three(const Board *board, int cell, int direction, Attack *attack)
{
    Rules rules = board->rules;
    Mark mark = board->cells[cell];
    if (fullest_window(board, cell, direction, mark).gaps != THREE_GAPS)
        return false;
    bool found = false;
    for (int distance = 1 - rules.in_a_row; distance < rules.in_a_row; distance++) {
        int next = rules_step(rules, cell, direction, distance);
        if (!is_empty(board, next))
            continue;
        Board after = with_mark(board, next, mark);
        Attack four = {0};
        add_fours(&after, cell, direction, &four);
        if (four.threat_count < 2 || !board_may_play(board, next, mark))
            continue;
        found = attack->is_threat[next] = true;
        for (int other = 0; other < rules_cell_count(rules); other++)
            attack->is_mark[other] |= four.is_mark[other] && other != next;
    }
    return found;
}

// Whether one more mark on this line would make an open three with the mark in `cell`.
static bool is_open_two(const Board *board, int cell, int direction)
{
    for (int distance = 1 - FIVE; distance < FIVE; distance++) {
        int next = rules_step(board->rules, cell, direction, distance);
        if (!is_empty(board, next))
            continue;
        Board after = with_mark(board, next, board->cells[cell]);
        if (add_open_three(&after, cell, direction, &(Attack){0}))
            return true;
    }
    return false;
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

static bool is_double(ReasonKind kind)
{
    return kind >= REASON_FORK && kind <= REASON_DOUBLE_THREE;
}

static ReasonKind kind_at(const Board *board, int cell, Mark mark)
{
    if (!is_empty(board, cell) || fullest_of_all(board, cell, mark).gaps > THREE_GAPS + 1 ||
        !board_may_play(board, cell, mark))
        return REASON_NONE;
    Attack attack = attack_at(board, cell, mark);
    return kind_of(&attack);
}

typedef struct {
    ReasonKind kind; // REASON_NONE if there is none
    int cell;
} DoubleThreat;

// The strongest fork, four-three or double three that `mark` could make.
static DoubleThreat find_double_threat(const Board *board, Mark mark)
{
    DoubleThreat best = {REASON_NONE, NO_CELL};
    for (int cell = 0; cell < rules_cell_count(board->rules); cell++) {
        ReasonKind kind = kind_at(board, cell, mark);
        if (is_double(kind) && (best.kind == REASON_NONE || kind < best.kind))
            best = (DoubleThreat){kind, cell};
    }
    return best;
}

void reason_list_forks(const Board *board, Mark mark, CellList *forks)
{
    forks->count = 0;
    for (int cell = 0; cell < rules_cell_count(board->rules); cell++)
        if (kind_at(board, cell, mark) == REASON_FORK)
            cell_list_add(forks, cell);
}

// One move

// Returns true, for the callers that say whether they found a reason.
static bool describe(const Attack *attack, ReasonKind kind, Reason *reason)
{
    reason->kind = kind;
    for (int cell = 0; cell < BOARD_MAX_CELLS; cell++) {
        if (attack->is_mark[cell])
            cell_list_add(&reason->marks, cell);
        if (attack->is_threat[cell])
            cell_list_add(&reason->threats, cell);
    }
    return true;
}

// Describes an attack that `mark` has yet to make in `cell`.
static bool describe_pending(const Board *board, int cell, Mark mark, ReasonKind kind,
                             Reason *reason)
{
    Attack attack = attack_at(board, cell, mark);
    attack.is_mark[cell] = false;
    describe(&attack, kind, reason);
    reason->threats = (CellList){1, {(uint16_t)cell}};
    return true;
}

// Whether the only threats are at the two ends of an unbroken row.
static bool is_open_four(Rules rules, const Reason *reason)
{
    if (rules.in_a_row != FIVE || reason->threats.count != 2)
        return false;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int end = rules_step(rules, reason->threats.cells[0], direction, 1);
        int length = 0;
        for (; cell_list_has(&reason->marks, end); length++)
            end = rules_step(rules, end, direction, 1);
        if (length == FIVE - 1 && end == reason->threats.cells[1])
            return true;
    }
    return false;
}

// Adds the marks with which `mark` would win in the empty `cell`, and that cell as a threat.
static void add_threat(const Board *board, int cell, Mark mark, Attack *attack)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        for (int start = 1 - board->rules.in_a_row; start <= 0; start++) {
            Window window = window_at(board, cell, direction, start, mark);
            if (window.gaps == FOUR_GAPS)
                add_marks(board, window, attack);
        }
    }
    attack->is_threat[cell] = true;
}

static void describe_win(const Board *board, int cell, Reason *reason)
{
    Attack line = {0};
    add_threat(board, cell, board_turn(board), &line);
    line.is_threat[cell] = false;
    line.is_mark[cell] = true;
    describe(&line, REASON_WINS, reason);
}

// Whether `mark` has just one threat, and the other side may not play there.
static bool has_forbidden_block(const Board *board, Mark mark)
{
    CellList threats;
    board_winning_moves(board, mark, &threats);
    return threats.count == 1 && !board_may_play(board, threats.cells[0], mark_opponent(mark));
}

// For a move that leaves the opponent a fork. If it blocks a three, what it builds is incidental.
static bool describe_partial_block(const Board *board, int cell, Reason *reason)
{
    Window three = fullest_of_all(board, cell, mark_opponent(board_turn(board)));
    if (board->rules.in_a_row < SHORTEST_LINE_WITH_THREES || three.gaps != THREE_GAPS)
        return false;
    Attack blocked = {0};
    add_marks(board, three, &blocked);
    return describe(&blocked, REASON_OBSTRUCTS, reason);
}

// Whether the move leaves the opponent nothing as strong as the double threat that it had, or at
// least hinders a fork.
static bool describe_defence(const Board *board, int cell, ReasonKind weakest, Reason *reason)
{
    Mark opponent = mark_opponent(board_turn(board));
    DoubleThreat had = find_double_threat(board, opponent);
    if (had.kind == REASON_NONE || had.kind > weakest)
        return false;
    Board after = with_mark(board, cell, board_turn(board));
    ReasonKind left = find_double_threat(&after, opponent).kind;
    if (left != REASON_NONE && left <= had.kind)
        return left == REASON_FORK && describe_partial_block(board, cell, reason);

    ReasonKind kind = REASON_STOPS_FORK;
    if (had.kind != REASON_FORK)
        kind = had.kind == REASON_FOUR_THREE ? REASON_STOPS_FOUR_THREE : REASON_STOPS_DOUBLE_THREE;
    else if (board->rules.in_a_row >= SHORTEST_LINE_WITH_THREES &&
             fours_at(board, had.cell, opponent).fours == 1)
        kind = REASON_BLOCKS_THREE;
    return describe_pending(board, had.cell, opponent, kind, reason);
}

// Whether the opponent could fork, but must block the move's threat where that makes none.
static bool averts_fork(const Board *board, int cell)
{
    Mark mover = board_turn(board);
    Board after = with_mark(board, cell, mover);
    CellList threats;
    board_winning_moves(&after, mover, &threats);
    return find_double_threat(board, mark_opponent(mover)).kind == REASON_FORK &&
           kind_at(&after, threats.cells[0], mark_opponent(mover)) != REASON_FORK;
}

static bool describe_preparation(const Board *board, int cell, Reason *reason)
{
    Mark mover = board_turn(board);
    Board after = with_mark(board, cell, mover);
    DoubleThreat next = find_double_threat(&after, mover);
    return next.kind == REASON_FOUR_THREE && kind_at(board, next.cell, mover) != next.kind &&
           describe_pending(&after, next.cell, mover, REASON_PREPARES_FOUR_THREE, reason);
}

// Describes the lines on which the mark in `cell` is part of a shape that lacks so many marks.
static bool describe_shapes(const Board *after, int cell, int gaps, ReasonKind kind, Reason *reason)
{
    Attack shapes = {0};
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Window window = fullest_window(after, cell, direction, after->cells[cell]);
        if (window.gaps == gaps && (kind != REASON_OPEN_TWO || is_open_two(after, cell, direction)))
            add_marks(after, window, &shapes);
    }
    return shapes.is_mark[cell] && describe(&shapes, kind, reason);
}

static bool describe_five_in_a_row(const Board *board, int cell, Reason *reason)
{
    Mark opponent = mark_opponent(board_turn(board));
    Board after = with_mark(board, cell, board_turn(board));
    if (describe_shapes(&after, cell, THREE_GAPS, REASON_THREE, reason))
        return true;
    ReasonKind prevented = kind_at(board, cell, opponent);
    if (prevented == REASON_OPEN_THREE || prevented == REASON_DOUBLE_THREE)
        return describe_pending(board, cell, opponent, REASON_BLOCKS_TWO, reason);
    return prevented == REASON_NONE &&
           describe_shapes(&after, cell, TWO_GAPS, REASON_OPEN_TWO, reason);
}

// The fullest line through the cell, the mover's own or the opponent's.
static bool describe_fullest_line(const Board *board, int cell, Reason *reason)
{
    Window own = fullest_of_all(board, cell, board_turn(board));
    Window other = fullest_of_all(board, cell, mark_opponent(board_turn(board)));
    bool extends = own.gaps <= other.gaps;
    if ((extends ? own : other).gaps >= board->rules.in_a_row)
        return false;
    Attack line = {0};
    add_marks(board, extends ? own : other, &line);
    line.is_mark[cell] = extends;
    return describe(&line, extends ? REASON_EXTENDS : REASON_OBSTRUCTS, reason);
}

static void describe_neighbours(const Board *board, int cell, Reason *reason)
{
    int width = board->rules.width;
    for (int other = 0; other < rules_cell_count(board->rules); other++)
        if (!is_empty(board, other) && abs(other % width - cell % width) <= NEAR_STEPS &&
            abs(other / width - cell / width) <= NEAR_STEPS)
            cell_list_add(&reason->marks, other);
    // In a crowd, a move that is in no line is merely idle.
    if (reason->marks.count > 0 && board->move_count <= OPENING_MOVES)
        reason->kind = REASON_STAYS_CLOSE;
    else
        reason->marks.count = 0;
}

static ReasonKind kind_of_place(const Board *board, int cell)
{
    Rules rules = board->rules;
    bool is_3x3 = rules_are_3x3(rules);
    if (cell == rules_cell_at(rules, rules.width / 2, rules.height / 2) &&
        (is_3x3 || board->move_count == 0))
        return REASON_CENTER;
    return is_3x3 && cell % 2 == 0 ? REASON_CORNER : REASON_NONE;
}

static void describe_quiet_move(const Board *board, int cell, Reason *reason)
{
    CellList wins;
    board_winning_moves(board, board_turn(board), &wins);
    if (wins.count > 0) // what it builds is beside the point
        return;
    reason->kind = kind_of_place(board, cell);
    if (reason->kind != REASON_NONE || describe_preparation(board, cell, reason))
        return;
    if (board->rules.in_a_row == FIVE && describe_five_in_a_row(board, cell, reason))
        return;
    if (!describe_fullest_line(board, cell, reason))
        describe_neighbours(board, cell, reason);
}

// For a move after which the opponent cannot win at once, and that blocks no threat.
static void describe_free_move(const Board *board, int cell, const Attack *attack, Reason *reason)
{
    ReasonKind kind = kind_of(attack);
    if (kind == REASON_FOUR && board->rules.in_a_row < SHORTEST_LINE_WITH_THREES &&
        averts_fork(board, cell))
        kind = REASON_AVERTS_FORK;
    if (kind == REASON_OPEN_THREE && describe_defence(board, cell, REASON_FOUR_THREE, reason))
        return;
    if (kind != REASON_NONE)
        describe(attack, kind, reason);
    else if (!describe_defence(board, cell, REASON_DOUBLE_THREE, reason))
        describe_quiet_move(board, cell, reason);
}

void reason_for_move(const Board *board, int cell, Reason *reason)
{
    Mark mover = board_turn(board);
    *reason = (Reason){.cell = cell};
    if (!board_may_play(board, cell, mover)) {
        reason->kind = REASON_FORBIDDEN;
        return;
    }
    if (board_completes_line(board, cell, mover)) {
        describe_win(board, cell, reason);
        return;
    }

    // An attack counts for nothing while the opponent can win at once.
    CellList threats;
    board_winning_moves(board, mark_opponent(mover), &threats);
    bool blocks = cell_list_has(&threats, cell);
    bool is_safe = threats.count == (blocks ? 1 : 0);
    Attack attack = attack_at(board, cell, mover);
    Board after = with_mark(board, cell, mover);
    if (is_safe && attack.fours > 0 && has_forbidden_block(&after, mover)) {
        attack = fours_at(board, cell, mover);
        describe(&attack, REASON_FORBIDDEN_BLOCK, reason);
    } else if (is_safe && is_double(kind_of(&attack))) {
        describe(&attack, kind_of(&attack), reason);
        reason->is_open_four = is_open_four(board->rules, reason);
    } else if (blocks) {
        Attack blocked = {0};
        add_threat(board, cell, mark_opponent(mover), &blocked);
        describe(&blocked, REASON_BLOCKS, reason);
    } else if (is_safe) {
        describe_free_move(board, cell, &attack, reason);
    }
}

bool reason_for_standing_threat(const Board *board, Reason *reason)
{
    Mark opponent = mark_opponent(board_turn(board));
    CellList threats;
    board_winning_moves(board, opponent, &threats);
    if (threats.count < 2 && !has_forbidden_block(board, opponent))
        return false;
    Attack attack = {0};
    for (int i = 0; i < threats.count; i++)
        add_threat(board, threats.cells[i], opponent, &attack);
    int last = board->move_count - 1;
    while (!attack.is_mark[board->moves[last]])
        last--;
    *reason = (Reason){.subject = SUBJECT_STANDING, .cell = board->moves[last]};
    describe(&attack, threats.count > 1 ? REASON_FORK : REASON_FORBIDDEN_BLOCK, reason);
    reason->is_open_four = is_open_four(board->rules, reason);
    return true;
}

// A forced line

// Whether `next` takes over as the move that decides the line. The open four that grows out of a
// four-three or a double three is only its consequence.
static bool supersedes(const Reason *next, const Reason *decisive)
{
    if (next->kind == REASON_FORK && cell_list_has(&decisive->threats, next->cell))
        return false;
    return is_double(next->kind) || next->kind == REASON_FORBIDDEN_BLOCK;
}

static ReasonSubject later(ReasonSubject subject)
{
    if (subject == SUBJECT_REPLY)
        return SUBJECT_LATER_REPLY;
    return subject == SUBJECT_MISSED ? SUBJECT_LATER_MISSED : SUBJECT_LATER_MOVE;
}

// The winner's moves are line->cells[from], and every second one after it.
static bool explain_line(Board board, const CellList *line, int from, ReasonSubject subject,
                         Reason *reason)
{
    *reason = (Reason){0};
    Mark winner = mark_of_move(board.move_count + from);
    bool is_by_fours = board.rules.in_a_row == FIVE;
    int decisive = from;
    int end = board.move_count + line->count;
    for (int i = 0; i < line->count && board_check_move(&board, line->cells[i]) == MOVE_LEGAL;
         i++) {
        int cell = line->cells[i];
        if (board_turn(&board) == winner) {
            Reason next;
            reason_for_move(&board, cell, &next);
            is_by_fours &= next.kind == REASON_WINS || fours_at(&board, cell, winner).fours > 0;
            if (supersedes(&next, reason) || (i == from && next.kind == REASON_WINS)) {
                *reason = next;
                decisive = i;
            }
        }
        board_play(&board, cell);
    }
    if (board.winner != winner || board.move_count != end || reason->kind == REASON_NONE) {
        *reason = (Reason){0};
        return false;
    }
    for (int i = from; i < decisive; i++)
        cell_list_add(&reason->lead_up, line->cells[i]);
    reason->subject = decisive > from ? later(subject) : subject;
    reason->is_by_fours = is_by_fours && decisive > from;
    return true;
}

bool reason_for_win(const Board *board, const CellList *line, ReasonSubject subject, Reason *reason)
{
    return explain_line(*board, line, 0, subject, reason);
}

bool reason_for_loss(const Board *board, const CellList *line, Reason *reason)
{
    return explain_line(*board, line, 1, SUBJECT_REPLY, reason);
}
