// A depth-limited proof search: can the attacker force a line within a given number of marks?
// Iterative deepening for both sides gives the verdict and its exact distance. A draw is proved
// when neither side can, with any number of marks. All pruning is sound.
#include "solver.h"

#include "self_check.h"
#include "solver_position.h"

#include <stdlib.h>

enum {
    TABLE_SIZE = 1 << 19,
    NODES_BETWEEN_STOP_CHECKS = 1024,
    NODES_FOR_OTHER_MOVES = 200000, // once the position's verdict is known
    LINE_NODES = 200000,            // to prove again what the table has lost
    FORK_MARKS = 2,                 // the fork, and the mark that fills a window
    ANY_MARKS = UINT8_MAX,
};

// The attacker's best first, so that results can be compared.
typedef enum {
    ATTACK_WINS,
    ATTACK_UNPROVED, // not with the marks allowed, or the budget ran out
    ATTACK_FAILS,    // with any number of marks
} Attack;

typedef struct {
    uint64_t key;
    uint32_t generation;
    uint8_t enough;  // marks that are known to win, or ANY_MARKS
    uint8_t too_few; // marks that are known not to; ANY_MARKS if no number does
} SolverEntry;

// The latest answer for one side, and the number of marks that it was asked with.
typedef struct {
    Attack attack;
    int marks;
} MoveProof;

typedef struct {
    int cell;
    LiveSet bit;
    MoveProof win;  // the mover attacks, and this move is its first mark
    MoveProof loss; // the opponent attacks
} RootMove;

struct Solver {
    Budget budget;
    uint64_t nodes;
    bool stopped;
    uint32_t generation; // entries of earlier analyses are ignored, so that answers repeat
    int move_count;
    RootMove moves[BOARD_MAX_CELLS];
    SolverPosition path[MAX_LIVE_CELLS + 2]; // the root, a move on a dead cell, and all live ones
    LiveSet played[MAX_LIVE_CELLS + 1];      // the move from each of those to the next
    SolverEntry table[TABLE_SIZE];
};

Solver *solver_new(void)
{
    return calloc(1, sizeof(Solver));
}

void solver_free(Solver *solver)
{
    free(solver);
}

bool solver_can_try(const Board *board)
{
    LiveSet bits[BOARD_MAX_CELLS];
    return !board->rules.renju && solver_number_cells(board, bits);
}

static bool spend_node(Solver *solver)
{
    const Budget *budget = &solver->budget;
    if (solver->nodes >= budget->nodes)
        solver->stopped = true;
    else if (++solver->nodes % NODES_BETWEEN_STOP_CHECKS == 0 && budget->should_stop)
        solver->stopped |= budget->should_stop(budget->context, 100);
    return !solver->stopped;
}

static SolverEntry find_entry(const Solver *solver, uint64_t key)
{
    SolverEntry entry = solver->table[key % TABLE_SIZE];
    if (entry.key == key && entry.generation == solver->generation)
        return entry;
    return (SolverEntry){.key = key, .generation = solver->generation, .enough = ANY_MARKS};
}

static void store_entry(Solver *solver, SolverEntry entry, Attack attack, int marks)
{
    if (attack == ATTACK_WINS)
        entry.enough = (uint8_t)marks;
    else
        entry.too_few = (uint8_t)(attack == ATTACK_FAILS ? ANY_MARKS : marks);
    if (!solver->stopped)
        solver->table[entry.key % TABLE_SIZE] = entry;
}

// Writes the position after a move into the next slot of the path, so there is nothing to undo.
static void play(Solver *solver, SolverPosition *position, LiveSet cell)
{
    int ply = (int)(position - solver->path);
    solver->played[ply] = cell;
    solver_position_play(position, cell, position + 1);
    SELF_CHECK(solver_position_follows(position + 1, solver->path, solver->played, ply + 1));
}

static Attack defend(Solver *solver, SolverPosition *position, int marks);

static Attack try_attacks(Solver *solver, SolverPosition *position, int marks)
{
    LiveSet blocks = position->opponent.threats;
    LiveSet candidates = blocks ? blocks : ~(LiveSet)0;
    if (windows_forks(&position->mover).cells & candidates)
        return ATTACK_WINS;
    if (windows_can_all_be_blocked(&position->mover, true))
        return ATTACK_FAILS;
    if (marks == FORK_MARKS)
        return ATTACK_UNPROVED;

    Attack best = ATTACK_FAILS;
    if (marks == FORK_MARKS + 1 && !blocks) {
        // There is no fork yet, so this move must help to make one.
        candidates = windows_cells_within(&position->mover, marks);
        best = ATTACK_UNPROVED;
    }
    SolverMoves moves;
    solver_position_moves(position, candidates, &moves);
    for (int i = 0; i < moves.count && best != ATTACK_WINS && !solver->stopped; i++) {
        play(solver, position, moves.cells[i]);
        Attack result = defend(solver, position + 1, marks - 1);
        best = result < best ? result : best;
    }
    return best;
}

// The attacker is to move, and has `marks` left. The positions after `position` are scratch space.
static Attack attack(Solver *solver, SolverPosition *position, int marks)
{
    if (position->mover.threats)
        return ATTACK_WINS;
    if (position->mover.count == 0 || live_set_has_several(position->opponent.threats))
        return ATTACK_FAILS;
    if (marks < FORK_MARKS || !spend_node(solver))
        return ATTACK_UNPROVED;

    SolverEntry entry = find_entry(solver, solver_position_hash(position));
    if (marks >= entry.enough)
        return ATTACK_WINS;
    if (marks <= entry.too_few)
        return entry.too_few == ANY_MARKS ? ATTACK_FAILS : ATTACK_UNPROVED;
    Attack result = try_attacks(solver, position, marks);
    store_entry(solver, entry, result, marks);
    return result;
}

// A threat must be blocked. Against a fork the defender can spoil it, or gain time with a threat of
// its own. Any other move loses; with no threat or fork, every cell is a defence.
static LiveSet possible_defences(const SolverPosition *position)
{
    if (position->opponent.threats)
        return position->opponent.threats;
    return windows_forks(&position->opponent).answers | windows_cells_within(&position->mover, 2);
}

// The defender is to move, and the attacker has `marks` left, at least one.
static Attack defend(Solver *solver, SolverPosition *position, int marks)
{
    if (position->mover.threats)
        return ATTACK_FAILS;
    if (live_set_has_several(position->opponent.threats))
        return ATTACK_WINS;
    if (marks < FORK_MARKS || !spend_node(solver))
        return ATTACK_UNPROVED;
    if (windows_can_all_be_blocked(&position->opponent, false))
        return ATTACK_FAILS;

    SolverMoves moves;
    solver_position_moves(position, possible_defences(position), &moves);
    Attack result = ATTACK_WINS;
    for (int i = 0; i < moves.count && result == ATTACK_WINS; i++) {
        play(solver, position, moves.cells[i]);
        result = attack(solver, position + 1, marks);
    }
    return result;
}

static void add_root_move(Solver *solver, int cell, LiveSet bit)
{
    bool wins = (solver->path[0].mover.threats & bit) != 0;
    solver->moves[solver->move_count++] = (RootMove){
        .cell = cell,
        .bit = bit,
        .win = {wins ? ATTACK_WINS : ATTACK_UNPROVED, 1},
        .loss = {wins ? ATTACK_FAILS : ATTACK_UNPROVED, 0},
    };
}

// The promising moves come first, and stay ahead of their equals in the analysis.
static void set_up(Solver *solver, const Board *board)
{
    LiveSet bits[BOARD_MAX_CELLS];
    if (!solver_number_cells(board, bits))
        abort(); // the caller has not asked solver_can_try
    solver->move_count = 0;
    solver_position_init(solver->path, board, bits);

    CellList empty;
    board_legal_moves(board, &empty);
    SolverMoves promising;
    solver_position_moves(solver->path, solver->path->empty, &promising);

    LiveSet listed = 0;
    for (int rank = 0; rank < promising.count; rank++) {
        listed |= promising.cells[rank];
        for (int i = 0; i < empty.count; i++)
            if (bits[empty.cells[i]] == promising.cells[rank])
                add_root_move(solver, empty.cells[i], promising.cells[rank]);
    }
    for (int i = 0; i < empty.count; i++)
        if ((bits[empty.cells[i]] & listed) == 0)
            add_root_move(solver, empty.cells[i], bits[empty.cells[i]]);
}

static bool wins_within(Solver *solver, RootMove *move, int marks)
{
    while (move->win.attack == ATTACK_UNPROVED && move->win.marks < marks && !solver->stopped) {
        play(solver, solver->path, move->bit);
        move->win.attack = defend(solver, solver->path + 1, move->win.marks++);
    }
    if (move->win.attack == ATTACK_WINS)
        move->loss.attack = ATTACK_FAILS;
    return move->win.attack == ATTACK_WINS;
}

static bool loses_within(Solver *solver, RootMove *move, int marks)
{
    while (move->loss.attack == ATTACK_UNPROVED && move->loss.marks < marks && !solver->stopped) {
        play(solver, solver->path, move->bit);
        move->loss.attack = attack(solver, solver->path + 1, ++move->loss.marks);
    }
    if (move->loss.attack == ATTACK_WINS)
        move->win.attack = ATTACK_FAILS;
    return move->loss.attack == ATTACK_WINS;
}

// Stops early: one winning move proves a win, and one move that holds rules out a loss.
static Verdict judge_position(Solver *solver, int marks)
{
    bool cannot_win = true;
    for (int i = 0; i < solver->move_count; i++) {
        if (wins_within(solver, &solver->moves[i], marks))
            return VERDICT_WIN;
        cannot_win &= solver->moves[i].win.attack == ATTACK_FAILS;
    }
    for (int i = 0; i < solver->move_count; i++) {
        if (!loses_within(solver, &solver->moves[i], marks)) {
            bool cannot_lose = solver->moves[i].loss.attack == ATTACK_FAILS;
            return cannot_win && cannot_lose ? VERDICT_DRAW : VERDICT_UNKNOWN;
        }
    }
    return VERDICT_LOSS;
}

static void judge_other_moves(Solver *solver)
{
    if (solver->budget.nodes - solver->nodes > NODES_FOR_OTHER_MOVES)
        solver->budget.nodes = solver->nodes + NODES_FOR_OTHER_MOVES;
    for (int marks = 1; marks <= MAX_LIVE_CELLS; marks++)
        for (int i = 0; i < solver->move_count; i++)
            if (!wins_within(solver, &solver->moves[i], marks))
                loses_within(solver, &solver->moves[i], marks);
}

static Choice choice_of(const RootMove *move)
{
    if (move->win.attack == ATTACK_WINS)
        return (Choice){move->cell, VERDICT_WIN, 2 * move->win.marks - 1};
    if (move->loss.attack == ATTACK_WINS)
        return (Choice){move->cell, VERDICT_LOSS, 2 * move->loss.marks};
    bool drawn = move->win.attack == ATTACK_FAILS && move->loss.attack == ATTACK_FAILS;
    return (Choice){move->cell, drawn ? VERDICT_DRAW : VERDICT_UNKNOWN, 0};
}

void solver_analyze(Solver *solver, const Board *board, Budget budget, Analysis *analysis)
{
    solver->budget = budget;
    solver->nodes = 0;
    solver->stopped = false;
    solver->generation++;
    set_up(solver, board);

    analysis->verdict = VERDICT_UNKNOWN;
    for (int marks = 1; analysis->verdict == VERDICT_UNKNOWN && !solver->stopped; marks++)
        analysis->verdict = judge_position(solver, marks);
    judge_other_moves(solver);

    analysis->count = 0;
    for (int i = 0; i < solver->move_count; i++)
        analysis_add(analysis, choice_of(&solver->moves[i]));
}

// Whether `cell` is a best move with just `plies` to go: the attacker, to move if they are odd,
// wins in time, and the defender loses no sooner.
static bool is_best_move(Solver *solver, SolverPosition *position, LiveSet cell, int plies)
{
    play(solver, position, cell);
    if (plies % 2 == 1)
        return defend(solver, position + 1, plies / 2) == ATTACK_WINS;
    return attack(solver, position + 1, plies / 2 - 1) != ATTACK_WINS;
}

// A best move, as an index into the root's moves, or -1 if the nodes ran out. The search's own
// order is used, since its results are at hand.
static int next_in_line(Solver *solver, SolverPosition *position, int plies)
{
    SolverMoves moves;
    LiveSet urgent = position->mover.threats ? position->mover.threats : position->opponent.threats;
    solver_position_moves(position, urgent ? urgent : position->empty, &moves);
    for (int i = 0; i < moves.count; i++) {
        LiveSet cell = moves.cells[i];
        if (!urgent && !is_best_move(solver, position, cell, plies))
            continue;
        for (int index = 0; index < solver->move_count && !solver->stopped; index++)
            if (solver->moves[index].bit == cell)
                return index;
    }
    return -1;
}

void solver_line(Solver *solver, Choice proof, CellList *line)
{
    solver->budget = (Budget){.nodes = solver->nodes + LINE_NODES};
    solver->stopped = false;
    int index = 0;
    while (solver->moves[index].cell != proof.cell)
        index++;

    line->count = 0;
    for (SolverPosition *position = solver->path; index >= 0; position++) {
        cell_list_add(line, solver->moves[index].cell);
        if (line->count == proof.plies)
            return;
        play(solver, position, solver->moves[index].bit);
        index = next_in_line(solver, position + 1, proof.plies - line->count);
    }
}
