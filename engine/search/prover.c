#include "prover.h"

#include "moves.h"
#include "threats.h"

// The attacker needs one move that wins, and the defender one that holds, so attack() stops at its
// first success and defend() at its first escape.
//
// Depth counts the attacker's threats; a four, which has one reply, costs less than a three.
// The functions return the plies within which the attacker wins, or NOT_PROVED.
enum {
    NOT_PROVED = 0,
    FOUR_COST = 1,
    THREE_COST = 2,
    MAX_DEPTH = 30,
    EVERY_MOVE_DEPTH = 2, // deeper, the search for losses stops at a move that holds
    LINE_NODES = 50000,   // to prove again what the table has lost
};

static int attack(SearchState *search, int depth, int *winning_cell);

static int attack_after(SearchState *search, int cell, int depth)
{
    int winning_cell;
    position_play(&search->position, cell);
    int plies = attack(search, depth, &winning_cell);
    position_undo(&search->position);
    return plies == NOT_PROVED ? NOT_PROVED : plies + 1;
}

static int defend(SearchState *search, int depth)
{
    Position *position = &search->position;
    CellSet replies;
    if (search_is_at_end(search) || threats_quick_win(position).plies > 0 ||
        !threats_replies(position, &replies))
        return NOT_PROVED;

    int longest = threats_plies_if_ignored(position);
    MoveQueue queue;
    moves_queue(&queue, position, &replies, &search->history);
    for (Move move; moves_next(&queue, &move);) {
        int plies = attack_after(search, move.cell, depth);
        if (plies == NOT_PROVED)
            return NOT_PROVED;
        if (plies > longest)
            longest = plies;
    }
    return longest;
}

// Blocking costs no depth. Otherwise the defender could push a loss out of sight with idle fours.
static int attack_cost(const Position *position, int cell)
{
    if (threats_must_block(position))
        return 0;
    return position_threat(position, cell, position->side) >= THREAT_FOUR ? FOUR_COST : THREE_COST;
}

// The attacker must keep the initiative, so it plays only threes and better, and only those that
// also answer any threat against it. A forced block is played whatever it makes.
static void attacking_moves(const Position *position, CellSet *cells)
{
    if (!threats_replies(position, cells))
        *cells = position->totals.empty;
    if (threats_must_block(position))
        return;
    CellList list;
    cell_set_list(cells, &list);
    for (int i = 0; i < list.count; i++)
        if (position_threat(position, list.cells[i], position->side) < THREAT_THREE)
            cell_set_remove(cells, list.cells[i]);
}

static int try_attacks(SearchState *search, int depth, int *winning_cell)
{
    Position *position = &search->position;
    CellSet cells;
    attacking_moves(position, &cells);
    MoveQueue queue;
    moves_queue(&queue, position, &cells, &search->history);
    for (Move move; !search->meter.stopped && moves_next(&queue, &move);) {
        int depth_left = depth - attack_cost(position, move.cell);
        if (depth_left < 0)
            continue;
        position_play(position, move.cell);
        int plies = defend(search, depth_left);
        position_undo(position);
        if (plies != NOT_PROVED) {
            *winning_cell = move.cell;
            return plies + 1;
        }
    }
    return NOT_PROVED;
}

static int attack(SearchState *search, int depth, int *winning_cell)
{
    const Position *position = &search->position;
    QuickWin win = threats_quick_win(position);
    *winning_cell = win.cell;
    if (win.plies > 0)
        return win.plies;
    if (meter_tick(&search->meter) || search_is_at_end(search) ||
        (depth == 0 && !threats_must_block(position)))
        return NOT_PROVED;

    // A proof holds at any depth; a failure only up to the depth that was tried.
    TableEntry entry = table_get(&search->proofs, position->totals.key);
    if (entry.bound == BOUND_NONE || (entry.score == NOT_PROVED && entry.depth < depth)) {
        entry.score = try_attacks(search, depth, &entry.cell);
        entry.bound = BOUND_EXACT;
        entry.depth = depth;
        table_store(&search->proofs, &entry);
    }
    *winning_cell = entry.cell;
    return entry.score;
}

static Choice deepen_attack(SearchState *search)
{
    for (int depth = 0; depth <= MAX_DEPTH; depth++) {
        int cell;
        int plies = attack(search, depth, &cell);
        if (plies != NOT_PROVED)
            return (Choice){cell, VERDICT_WIN, plies};
    }
    return (Choice){NO_CELL, VERDICT_UNKNOWN, 0};
}

Choice prover_find_win(SearchState *search)
{
    table_clear(&search->proofs);
    return deepen_attack(search);
}

void prover_find_losses(SearchState *search, const CellList *moves, Choice *choices)
{
    table_clear(&search->proofs);
    for (int i = 0; i < moves->count; i++)
        choices[i] = (Choice){moves->cells[i], VERDICT_UNKNOWN, 0};

    for (int depth = 0; depth <= MAX_DEPTH && (depth == 0 || !search->meter.stopped); depth++) {
        for (int i = 0; i < moves->count; i++) {
            if (choices[i].verdict != VERDICT_UNKNOWN)
                continue;
            choices[i].plies = attack_after(search, choices[i].cell, depth);
            if (choices[i].plies != NOT_PROVED)
                choices[i].verdict = VERDICT_LOSS;
            else if (depth > EVERY_MOVE_DEPTH)
                break;
        }
    }
}

// Where no reply helps, the defender still blocks the strongest threat.
static int longest_defence(SearchState *search)
{
    Position *position = &search->position;
    CellSet replies;
    threats_replies(position, &replies);
    CellList list;
    cell_set_list(&replies, &list);
    if (list.count == 0) {
        threats_strongest_cells(position, &replies);
        cell_set_list(&replies, &list);
    }

    int best = NO_CELL;
    int longest = NOT_PROVED;
    for (int i = 0; i < list.count; i++) {
        position_play(position, list.cells[i]);
        int plies = deepen_attack(search).plies;
        position_undo(position);
        if (plies > longest) {
            longest = plies;
            best = list.cells[i];
        }
    }
    return best;
}

void prover_line(SearchState *search, Choice proof, CellList *line)
{
    Position *position = &search->position;
    Meter meter = search->meter;
    meter_start_nodes(&search->meter, LINE_NODES);

    int attacker = proof.verdict == VERDICT_WIN ? position->side : !position->side;
    line->count = 0;
    for (int cell = proof.cell; cell != NO_CELL;) {
        cell_list_add(line, cell);
        if (position_threat(position, cell, position->side) == THREAT_FIVE ||
            position->ply + 1 >= MAX_PLY)
            break;
        position_play(position, cell);
        cell = position->side == attacker ? deepen_attack(search).cell : longest_defence(search);
    }
    while (position->ply > 0)
        position_undo(position);
    search->meter = meter;
}
