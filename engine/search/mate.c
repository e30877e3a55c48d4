#include "mate.h"

#include "moves.h"
#include "threats.h"

// A table entry's score is a length that is known to win, or 0. Its depth is one known not to.
static bool attack(SearchState *search, int length, int *winning_cell);

static int length_of(int plies)
{
    return (plies + 1) / 2;
}

bool mate_may_force(const Position *position, int cell)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        if (position_shape(position, cell, position->side, direction) >= SHAPE_THREE)
            return true;
    return false;
}

// The defender is to move, and the attacker has `length` moves left. Without a threat any cell may
// be a defence, and trying them all is affordable only `at_root`.
static bool defence_fails(SearchState *search, int length, bool at_root)
{
    Position *position = &search->position;
    if (meter_tick(&search->meter) || search_is_at_end(search) ||
        threats_quick_win(position).plies > 0)
        return false;
    CellSet replies;
    if (threats_replies(position, &replies)) {
        if (threats_plies_if_ignored(position) / 2 > length)
            return false;
    } else if (at_root) {
        replies = position->totals.empty;
    } else {
        return false;
    }

    MoveQueue queue;
    moves_queue(&queue, position, &replies, &search->history);
    bool fails = true;
    for (Move move; fails && moves_next(&queue, &move);) {
        int cell;
        position_play(position, move.cell);
        fails = attack(search, length, &cell);
        position_undo(position);
    }
    return fails;
}

static bool wins_with(SearchState *search, int cell, int length, bool at_root)
{
    position_play(&search->position, cell);
    bool wins = defence_fails(search, length - 1, at_root);
    position_undo(&search->position);
    return wins;
}

static void attacking_moves(const Position *position, CellSet *cells)
{
    if (threats_replies(position, cells))
        return;
    CellList empty;
    cell_set_list(&position->totals.empty, &empty);
    for (int i = 0; i < empty.count; i++)
        if (mate_may_force(position, empty.cells[i]))
            cell_set_add(cells, empty.cells[i]);
}

static int first_winning_move(SearchState *search, int length)
{
    CellSet cells;
    attacking_moves(&search->position, &cells);
    MoveQueue queue;
    moves_queue(&queue, &search->position, &cells, &search->history);
    for (Move move; !search->meter.stopped && moves_next(&queue, &move);)
        if (wins_with(search, move.cell, length, false))
            return move.cell;
    return NO_CELL;
}

static bool attack(SearchState *search, int length, int *winning_cell)
{
    const Position *position = &search->position;
    QuickWin win = threats_quick_win(position);
    *winning_cell = win.cell;
    if (win.plies > 0)
        return length_of(win.plies) <= length;
    // A win in two is a quick win, unless its first move is also a forced block.
    if (length < (threats_must_block(position) ? 2 : 3) || search_is_at_end(search))
        return false;

    TableEntry known = table_get(&search->proofs, position->totals.key);
    *winning_cell = known.cell;
    if (known.score > 0 && known.score <= length)
        return true;
    if (known.depth >= length)
        return false;

    *winning_cell = first_winning_move(search, length);
    if (*winning_cell != NO_CELL) {
        known.score = length;
        known.cell = *winning_cell;
    } else if (!search->meter.stopped) {
        known.depth = length;
    }
    table_store(&search->proofs, &known);
    return *winning_cell != NO_CELL;
}

int mate_find(SearchState *search, int limit, int *cell)
{
    for (int length = 1; length <= limit; length++)
        if (attack(search, length, cell))
            return length;
    return 0;
}

int mate_find_after(SearchState *search, int cell, int limit)
{
    const Position *position = &search->position;
    if (position_threat(position, cell, position->side) == THREAT_FIVE)
        return 1;
    for (int length = 2; length <= limit; length++)
        if (wins_with(search, cell, length, true))
            return length;
    return 0;
}

typedef struct {
    int cell;
    int length; // of the attacker's shortest win after it
} Defence;

// Every defence is known to lose within `limit`, so the first that needs so many ends the search.
static void try_defences(SearchState *search, const CellSet *cells, int limit, Defence *best)
{
    MoveQueue queue;
    moves_queue(&queue, &search->position, cells, &search->history);
    for (Move move; best->length < limit && moves_next(&queue, &move);) {
        int cell;
        position_play(&search->position, move.cell);
        int length = mate_find(search, limit - 1, &cell);
        position_undo(&search->position);
        if (length == 0 || length > best->length)
            *best = (Defence){move.cell, length == 0 ? limit : length};
    }
}

// Blocks are tried first, so that they win a tie.
static Defence longest_defence(SearchState *search, int limit)
{
    const Position *position = &search->position;
    Defence best = {NO_CELL, 0};
    CellSet cells;
    threats_strongest_cells(position, &cells);
    try_defences(search, &cells, limit, &best);
    if (!threats_replies(position, &cells))
        cells = position->totals.empty;
    try_defences(search, &cells, limit, &best);
    return best;
}

void mate_line(SearchState *search, int cell, int length, CellList *line)
{
    Position *position = &search->position;
    *line = (CellList){1, {(uint16_t)cell}};
    while (position_threat(position, cell, position->side) != THREAT_FIVE) {
        position_play(position, cell);
        Defence defence = longest_defence(search, length - 1);
        cell_list_add(line, defence.cell);
        position_play(position, defence.cell);
        length = defence.length;
        if (!attack(search, length, &cell))
            break;
        cell_list_add(line, cell);
    }
    while (position->ply > 0)
        position_undo(position);
}
