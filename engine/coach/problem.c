// Difficulty is effort, in two parts. The depth of a win is what it takes to see it through: one
// step for each doubling of the nodes that prove it. To that, each level of a panel adds a step if
// it does not play a solution. A defence has the depth of the win that it must stop.
#include "problem.h"

#include <limits.h>

enum {
    CELLS_PER_NODE = 6, // so that loading a position counts too
    DEEPEST_NODES = 3000,
    CHECK_NODES = 600,     // for the worth of one move
    RECHECK_NODES = 15000, // for one that comes near to winning, or seems to hold
    SOLVER_NODES = 5000,
    QUIET_MOVES_CHECKED = 6,
    LONGEST_DETOUR = 3, // moves by which the first proof may exceed the shortest

    // A move with such a chance may well be proved to win, or to lose, by the judge's longer
    // search.
    NEAR_WIN = 55,
    DOUBTFUL_WIN = 80,
    DOUBTFUL_LOSS = 20,

    SHALLOW_MOVES = 3, // a win of up to so many takes no search, and has that depth
    SHALLOW_NODES = 16,
    FIRST_IN_PANEL = 6,
    PANEL_SIZE = 5,
    PANEL_NODES = 1500, // about what its levels take together
};

// Searches

static Budget spend(Checker *checker, const Board *board, uint64_t nodes)
{
    checker->nodes += (uint64_t)rules_cell_count(board->rules) / CELLS_PER_NODE;
    return (Budget){nodes, checker->budget.should_stop, checker->budget.context};
}

static bool prove(Checker *checker, const Board *board, ProofRequest request, uint64_t nodes,
                  Proof *proof)
{
    searcher_prove(checker->searcher, board, request, spend(checker, board, nodes), proof);
    checker->nodes += proof->nodes;
    return proof->choice.verdict == VERDICT_WIN;
}

static Candidate evaluate(Checker *checker, const Board *board, int cell, uint64_t nodes)
{
    Candidate move;
    candidate_evaluate(checker->searcher, board, cell, spend(checker, board, nodes), &move);
    checker->nodes += nodes;
    return move;
}

// Every legal move, the most natural first.
static void rank_moves(Checker *checker, const Board *board, CellList *moves)
{
    board_legal_moves(board, moves);
    searcher_rank(checker->searcher, board, spend(checker, board, 0), moves);
    checker->nodes += (uint64_t)moves->count;
}

// What the solver proves of each move, by cell. It sees the quiet wins of small boards.
static void solve_moves(Checker *checker, const Board *board, Choice *known)
{
    for (int cell = 0; cell < BOARD_MAX_CELLS; cell++)
        known[cell] = (Choice){cell, VERDICT_UNKNOWN, 0};
    Analysis solved;
    if (!searcher_solve(checker->searcher, board, spend(checker, board, SOLVER_NODES), &solved))
        return;
    checker->nodes += SOLVER_NODES;
    for (int i = 0; i < solved.count; i++)
        known[solved.choices[i].cell] = solved.choices[i];
}

static int moves_in(Choice win)
{
    return (win.plies + 1) / 2;
}

// Difficulty

static int depth_of(const Proof *proof)
{
    if (moves_in(proof->choice) <= SHALLOW_MOVES)
        return moves_in(proof->choice);
    int depth = SHALLOW_MOVES + 1;
    for (uint64_t nodes = proof->nodes; nodes > SHALLOW_NODES; nodes /= 2)
        depth++;
    return depth;
}

// Enough to prove any win in the range.
static uint64_t nodes_for(Range range)
{
    uint64_t nodes = SHALLOW_NODES;
    int hardest = range.win_in > 0 ? 2 * range.win_in : range.hardest;
    for (int depth = 1; depth < hardest && nodes < DEEPEST_NODES; depth++)
        nodes *= 2;
    return nodes < DEEPEST_NODES ? nodes : DEEPEST_NODES;
}

static void ask_panel(Checker *checker, const Board *board, CellList *answers)
{
    answers->count = 0;
    for (int level = FIRST_IN_PANEL; level < FIRST_IN_PANEL + PANEL_SIZE; level++)
        cell_list_add(answers,
                      searcher_move(checker->searcher, board, (Level)level,
                                    (Random){(uint64_t)level}, spend(checker, board, UINT64_MAX)));
    checker->nodes += PANEL_NODES;
}

static int count_misses(const CellList *answers, const CellList *solutions)
{
    int misses = 0;
    for (int i = 0; i < answers->count; i++)
        misses += !cell_list_has(solutions, answers->cells[i]);
    return misses;
}

static bool can_reach(Range range, int depth)
{
    return depth <= range.hardest && depth + (depth > 2 ? PANEL_SIZE : 0) >= range.easiest;
}

// Returns whether the difficulty is in range.
static bool grade(Range range, int depth, const CellList *answers, Puzzle *puzzle)
{
    puzzle->difficulty = depth + count_misses(answers, &puzzle->solutions);
    return puzzle->difficulty >= range.easiest && puzzle->difficulty <= range.hardest;
}

// Wins

bool problem_find_win(Checker *checker, const Board *board, Range range, CellList *line)
{
    Proof proof;
    ProofRequest request = {PROOF_ANY, NO_CELL, .wants_line = true};
    bool wins = prove(checker, board, request, nodes_for(range), &proof);
    *line = proof.line;
    return wins;
}

// The moves that might win too: those that the solver says do, and of those that it leaves open,
// every forcing one and the most natural quiet ones.
static void list_rivals(Checker *checker, const Puzzle *puzzle, const Choice *known,
                        CellList *rivals)
{
    CellList forcing;
    searcher_moves(checker->searcher, &puzzle->board, MOVES_FORCING, &forcing);
    CellList moves;
    rank_moves(checker, &puzzle->board, &moves);
    rivals->count = 0;
    for (int i = 0, quiet_moves = 0; i < moves.count; i++) {
        int cell = moves.cells[i];
        if (cell == puzzle->solutions.cells[0])
            continue;
        if (known[cell].verdict == VERDICT_WIN ||
            (known[cell].verdict == VERDICT_UNKNOWN &&
             (cell_list_has(&forcing, cell) || ++quiet_moves <= QUIET_MOVES_CHECKED)))
            cell_list_add(rivals, cell);
    }
}

// Returns false as soon as the solutions are too many.
static bool add_winning_rivals(Checker *checker, const CellList *rivals, const Choice *known,
                               Puzzle *puzzle)
{
    for (int i = 0; i < rivals->count && puzzle->solutions.count <= PUZZLE_MAX_SOLUTIONS; i++) {
        int cell = rivals->cells[i];
        Proof proof;
        if (known[cell].verdict == VERDICT_WIN ||
            prove(checker, &puzzle->board, (ProofRequest){PROOF_ANY, .first = cell}, CHECK_NODES,
                  &proof))
            cell_list_add(&puzzle->solutions, cell);
    }
    return puzzle->solutions.count <= PUZZLE_MAX_SOLUTIONS && !puzzle_is_guessable(puzzle);
}

static bool do_other_rivals_fail(Checker *checker, const CellList *rivals, const Puzzle *puzzle)
{
    for (int i = 0; i < rivals->count; i++) {
        int cell = rivals->cells[i];
        if (cell_list_has(&puzzle->solutions, cell))
            continue;
        int chance = evaluate(checker, &puzzle->board, cell, CHECK_NODES).chance;
        if (chance >= NEAR_WIN && chance < DOUBTFUL_WIN)
            chance = evaluate(checker, &puzzle->board, cell, RECHECK_NODES).chance;
        if (chance >= DOUBTFUL_WIN)
            return false;
    }
    return true;
}

// Puts the fastest solution first, with its line. If a `win_in` is wanted, each must take just
// that.
static bool time_solutions(Checker *checker, int win_in, const Choice *known, Puzzle *puzzle)
{
    uint16_t *solutions = puzzle->solutions.cells;
    Candidate fastest = {.choice.plies = INT_MAX};
    for (int i = 0; i < puzzle->solutions.count; i++) {
        Candidate move;
        Budget budget = spend(checker, &puzzle->board, 0);
        checker->nodes +=
            puzzle_find_win(checker->searcher, &puzzle->board, solutions[i], budget, &move);
        Choice solved = known[solutions[i]];
        if (move.choice.verdict != VERDICT_WIN || move.line.count != move.choice.plies ||
            (solved.verdict == VERDICT_WIN && solved.plies < move.choice.plies) ||
            (win_in > 0 && moves_in(move.choice) != win_in))
            return false;
        if (move.choice.plies < fastest.choice.plies) {
            fastest = move;
            solutions[i] = solutions[0];
            solutions[0] = (uint16_t)move.choice.cell;
        }
    }
    puzzle->win_in = moves_in(fastest.choice);
    puzzle_set_win(puzzle, &fastest.line);
    return true;
}

// The cheap tests come first.
bool problem_make_win(Checker *checker, Range range, Puzzle *puzzle)
{
    Proof proof;
    if (!prove(checker, &puzzle->board, ANY_WIN, nodes_for(range), &proof))
        return false;
    int depth = depth_of(&proof);
    int detour = moves_in(proof.choice) - range.win_in;
    if (!can_reach(range, depth) || (range.win_in > 0 && (detour < 0 || detour > LONGEST_DETOUR)) ||
        (detour > 0 && range.win_in > 0 && range.win_in <= SHALLOW_MOVES))
        return false;
    puzzle->solutions = (CellList){1, {(uint16_t)proof.choice.cell}};
    CellList answers;
    ask_panel(checker, &puzzle->board, &answers);
    if (depth + count_misses(&answers, &puzzle->solutions) < range.easiest)
        return false;

    Choice known[BOARD_MAX_CELLS];
    solve_moves(checker, &puzzle->board, known);
    CellList rivals;
    list_rivals(checker, puzzle, known, &rivals);
    return add_winning_rivals(checker, &rivals, known, puzzle) &&
           grade(range, depth, &answers, puzzle) &&
           do_other_rivals_fail(checker, &rivals, puzzle) &&
           time_solutions(checker, range.win_in, known, puzzle);
}

// Defences

// Sets the idea to the opponent's win after `pass`. Returns its depth, or 0 if there is none.
static int find_threat(Checker *checker, Range range, int pass, Puzzle *puzzle)
{
    Board after = puzzle->board;
    board_play(&after, pass);
    Proof proof;
    ProofRequest request = {PROOF_ANY, NO_CELL, .wants_line = true};
    if (board_is_over(&after) || !prove(checker, &after, request, nodes_for(range), &proof))
        return 0;
    reason_for_win(&after, &proof.line, SUBJECT_REPLY, &puzzle->idea);
    return depth_of(&proof);
}

static bool is_refuted(Checker *checker, const Board *board, Choice move)
{
    if (move.verdict != VERDICT_UNKNOWN)
        return move.verdict == VERDICT_LOSS;
    Board after = *board;
    board_play(&after, move.cell);
    Proof proof;
    return !board_is_over(&after) && prove(checker, &after, ANY_WIN, DEEPEST_NODES, &proof);
}

// Returns false if a solution is in doubt, or wins, or only puts the threat off with a four.
static bool confirm_defences(Checker *checker, uint64_t nodes, Puzzle *puzzle)
{
    for (int i = 0; i < puzzle->solutions.count; i++) {
        Candidate move = evaluate(checker, &puzzle->board, puzzle->solutions.cells[i], nodes);
        candidate_explain(&puzzle->board, &move);
        if (move.chance < DOUBTFUL_LOSS || move.chance > DOUBTFUL_WIN ||
            (move.choice.verdict == VERDICT_UNKNOWN && move.reason.kind == REASON_FOUR))
            return false;
        if (i == 0 || move.chance > puzzle->solution.chance) {
            puzzle->solution = move;
            puzzle->solutions.cells[i] = puzzle->solutions.cells[0];
            puzzle->solutions.cells[0] = (uint16_t)move.choice.cell;
        }
    }
    return true;
}

bool problem_make_defence(Checker *checker, Range range, Puzzle *puzzle)
{
    CellList moves;
    rank_moves(checker, &puzzle->board, &moves);
    int depth = find_threat(checker, range, moves.cells[moves.count - 1], puzzle);
    if (depth == 0 || !can_reach(range, depth))
        return false;
    CellList answers;
    ask_panel(checker, &puzzle->board, &answers);
    Choice known[BOARD_MAX_CELLS];
    solve_moves(checker, &puzzle->board, known);

    for (int i = 0; i < moves.count; i++) {
        if (is_refuted(checker, &puzzle->board, known[moves.cells[i]]))
            continue;
        cell_list_add(&puzzle->solutions, moves.cells[i]);
        if (puzzle->solutions.count > PUZZLE_MAX_SOLUTIONS ||
            depth + count_misses(&answers, &puzzle->solutions) < range.easiest)
            return false;
    }
    puzzle->is_defence = true;
    return puzzle->solutions.count > 0 && !puzzle_is_guessable(puzzle) &&
           grade(range, depth, &answers, puzzle) &&
           confirm_defences(checker, CHECK_NODES, puzzle) &&
           confirm_defences(checker, RECHECK_NODES, puzzle);
}

// A given position

static void grade_given(Checker *checker, Puzzle *puzzle)
{
    Proof proof = {0};
    if (puzzle->win_in > 0 && !prove(checker, &puzzle->board, ANY_WIN, RECHECK_NODES, &proof))
        proof.choice = puzzle->solution.choice;
    CellList answers;
    ask_panel(checker, &puzzle->board, &answers);
    grade((Range){0}, puzzle->win_in > 0 ? depth_of(&proof) : 1, &answers, puzzle);
}

bool problem_pose(Checker *checker, Puzzle *puzzle)
{
    const Range any = {.hardest = INT_MAX};
    Puzzle made = *puzzle;
    if (problem_make_win(checker, any, &made)) {
        *puzzle = made;
        return true;
    }
    Analysis analysis;
    searcher_analyze(checker->searcher, &puzzle->board, checker->budget, &analysis);
    made = *puzzle;
    if (analysis.verdict == VERDICT_LOSS)
        return false;
    if (analysis.verdict != VERDICT_WIN && problem_make_defence(checker, any, &made)) {
        *puzzle = made;
        return true;
    }
    for (int i = 0; i == 0 || (i < analysis.count && analysis.choices[i].verdict == VERDICT_WIN);
         i++)
        cell_list_add(&puzzle->solutions, analysis.choices[i].cell);
    puzzle->win_in = analysis.verdict == VERDICT_WIN ? moves_in(analysis.choices[0]) : 0;
    puzzle->solution = (Candidate){analysis.choices[0], analysis.chance, .line = analysis.line};
    candidate_explain(&puzzle->board, &puzzle->solution);
    puzzle->idea = puzzle->solution.reason;
    grade_given(checker, puzzle);
    return true;
}
