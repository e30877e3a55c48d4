// Difficulty is effort, in two parts. The depth of a win is what it takes to see it through: one
// step for each doubling of the nodes that prove it. To that, each level of a panel adds a step if
// it does not play a solution. A defence has the depth of its deepest refutation.
#include "problem.h"

#include <limits.h>
#include <stddef.h>

enum {
    CALL_NODES = 12, // so that setting up a search counts too
    CELLS_PER_NODE = 8,
    DEEPEST_NODES = 3000,
    CHECK_NODES = 600,     // for the worth of one move
    RIVAL_NODES = 2500,    // for one that might win too
    RECHECK_NODES = 15000, // for one that might win as fast as was asked
    SOLVER_NODES = 5000,
    QUIET_MOVES_CHECKED = 10,
    MOVES_PER_DETOUR = 5,
    DEFENCES_DRAFTED = 8,
    THREAT_NODES = 250, // a deeper threat has too many defences

    // A move with such a chance may well be proved to win, or to lose, by the judge's longer
    // search.
    DOUBTFUL_WIN = 80,
    DOUBTFUL_LOSS = 20,

    SHALLOW_MOVES = 3, // a win of up to so many takes no search, and has that depth
    SHALLOW_NODES = 16,
    FIRST_IN_PANEL = 6,
    PANEL_SIZE = 5,
    MAX_DEPTH = PUZZLE_MAX_DIFFICULTY - PANEL_SIZE,
    PANEL_NODES = 500, // about what its levels take together
};

// Searches

static Budget spend(Checker *checker, const Board *board, uint64_t nodes)
{
    checker->nodes += CALL_NODES + (uint64_t)rules_cell_count(board->rules) / CELLS_PER_NODE;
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
    checker->nodes += move.choice.verdict == VERDICT_UNKNOWN ? nodes : CHECK_NODES;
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
    checker->nodes += solved.verdict == VERDICT_UNKNOWN ? SOLVER_NODES : CHECK_NODES;
    for (int i = 0; i < solved.count; i++)
        known[solved.choices[i].cell] = solved.choices[i];
}

// Difficulty

static int depth_of(const Proof *proof)
{
    if (choice_win_in(proof->choice) <= SHALLOW_MOVES)
        return choice_win_in(proof->choice);
    int depth = SHALLOW_MOVES + 1;
    for (uint64_t nodes = proof->nodes; nodes > SHALLOW_NODES && depth < MAX_DEPTH; nodes /= 2)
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
static bool grade(Range range, Draft *draft)
{
    Puzzle *puzzle = &draft->puzzle;
    puzzle->difficulty = draft->depth + count_misses(&draft->answers, &puzzle->solutions);
    return puzzle->difficulty >= range.easiest && puzzle->difficulty <= range.hardest;
}

// Wins

bool problem_find_win(Checker *checker, const Board *board, Range range, Proof *win)
{
    return prove(checker, board, (ProofRequest){PROOF_ANY, NO_CELL, .wants_line = true},
                 nodes_for(range), win);
}

// Returns whether `cell` is a solution, and adds it if it proves to be one.
static bool try_solution(Checker *checker, int cell, Puzzle *puzzle)
{
    if (cell_list_has(&puzzle->solutions, cell))
        return true;
    Proof proof;
    if (!prove(checker, &puzzle->board, (ProofRequest){PROOF_ANY, .first = cell}, CHECK_NODES,
               &proof))
        return false;
    cell_list_add(&puzzle->solutions, cell);
    return true;
}

static bool has_few_solutions(const Puzzle *puzzle)
{
    return puzzle->solutions.count <= PUZZLE_MAX_SOLUTIONS && !puzzle_is_guessable(puzzle);
}

// Adds the `moves` that win to the solutions, and keeps those that are not proved either way.
// Returns false as soon as the solutions are too many, or another move looks too good.
static bool sort_rivals(Checker *checker, CellList *moves, Puzzle *puzzle)
{
    const CellList all = *moves;
    moves->count = 0;
    for (int i = 0; i < all.count && has_few_solutions(puzzle); i++) {
        if (cell_list_has(moves, all.cells[i]) || try_solution(checker, all.cells[i], puzzle))
            continue;
        Candidate rival = evaluate(checker, &puzzle->board, all.cells[i], CHECK_NODES);
        if (rival.chance >= DOUBTFUL_WIN)
            return false;
        if (rival.choice.verdict == VERDICT_UNKNOWN)
            cell_list_add(moves, all.cells[i]);
    }
    return has_few_solutions(puzzle);
}

// Whether a win that was found first may take just `win_in` moves when it is shortened.
static bool may_take(int win_in, Choice win)
{
    int detour = choice_win_in(win) - win_in;
    return win_in == 0 || (detour >= 0 && detour <= win_in / MOVES_PER_DETOUR);
}

bool problem_draft_win(Checker *checker, const Board *board, Range range, Draft *draft)
{
    Proof proof;
    if (!prove(checker, board, ANY_WIN, nodes_for(range), &proof) ||
        !can_reach(range, depth_of(&proof)) || !may_take(range.win_in, proof.choice))
        return false;
    *draft =
        (Draft){{*board, .solutions = {1, {(uint16_t)proof.choice.cell}}}, depth_of(&proof), {0}};
    ask_panel(checker, board, &draft->answers);
    CellList rivals = draft->answers;
    return draft->depth + count_misses(&rivals, &draft->puzzle.solutions) >= range.easiest &&
           sort_rivals(checker, &rivals, &draft->puzzle) && grade(range, draft);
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

static bool does_any_win(Checker *checker, const Board *board, const CellList *moves, int max_moves,
                         uint64_t nodes)
{
    Proof proof;
    for (int i = 0; i < moves->count; i++)
        if (prove(checker, board, (ProofRequest){PROOF_ANY, moves->cells[i], max_moves, false},
                  nodes, &proof))
            return true;
    return false;
}

// Puts the fastest solution first, with its line. If a `win_in` is wanted, each must take just
// that.
static bool time_solutions(Checker *checker, int win_in, const Choice *known, Puzzle *puzzle)
{
    Candidate fastest = {.choice.plies = INT_MAX};
    for (int i = 0; i < puzzle->solutions.count; i++) {
        Choice solved = known[puzzle->solutions.cells[i]];
        Candidate move;
        checker->nodes += puzzle_find_win(checker->searcher, &puzzle->board, solved.cell,
                                          spend(checker, &puzzle->board, 0), &move);
        if (move.choice.verdict != VERDICT_WIN || move.line.count != move.choice.plies ||
            (solved.verdict == VERDICT_WIN && solved.plies < move.choice.plies) ||
            (win_in > 0 && choice_win_in(move.choice) != win_in))
            return false;
        if (move.choice.plies < fastest.choice.plies)
            fastest = move;
    }
    puzzle->win_in = choice_win_in(fastest.choice);
    puzzle_put_first(puzzle, fastest.choice.cell);
    puzzle_set_win(puzzle, &fastest.line);
    return true;
}

static bool confirm_win(Checker *checker, Range range, const Choice *known, Draft *draft)
{
    Puzzle *puzzle = &draft->puzzle;
    CellList rivals;
    list_rivals(checker, puzzle, known, &rivals);
    return sort_rivals(checker, &rivals, puzzle) && grade(range, draft) &&
           !does_any_win(checker, &puzzle->board, &rivals, 0, RIVAL_NODES) &&
           time_solutions(checker, range.win_in, known, puzzle) &&
           (range.win_in == 0 ||
            !does_any_win(checker, &puzzle->board, &rivals, range.win_in, RECHECK_NODES));
}

// Defences

static bool refute(Checker *checker, const Board *board, int cell, ProofRequest request,
                   uint64_t nodes, Proof *proof)
{
    Board after = board_after(*board, cell);
    return !board_is_over(&after) && prove(checker, &after, request, nodes, proof);
}

// Sets the idea to the opponent's win after `pass`, if there is one.
static bool find_threat(Checker *checker, int pass, Puzzle *puzzle)
{
    Proof proof;
    ProofRequest request = {PROOF_ANY, NO_CELL, .wants_line = true};
    if (!refute(checker, &puzzle->board, pass, request, THREAT_NODES, &proof))
        return false;
    Board after = board_after(puzzle->board, pass);
    return reason_for_win(&after, &proof.line, SUBJECT_REPLY, &puzzle->idea);
}

// Makes the solutions those of `moves` that are not proved to lose. Returns whether they are few.
static bool find_defences(Checker *checker, const CellList *moves, const Choice *known,
                          uint64_t nodes, Draft *draft)
{
    Puzzle *puzzle = &draft->puzzle;
    puzzle->solutions.count = 0;
    for (int i = 0; i < moves->count && puzzle->solutions.count <= PUZZLE_MAX_SOLUTIONS; i++) {
        int cell = moves->cells[i];
        Proof proof;
        if (!refute(checker, &puzzle->board, cell, ANY_WIN, nodes, &proof)) {
            if (known == NULL || known[cell].verdict != VERDICT_LOSS)
                cell_list_add(&puzzle->solutions, cell);
        } else if (i < DEFENCES_DRAFTED && depth_of(&proof) > draft->depth) {
            draft->depth = depth_of(&proof);
        }
    }
    return puzzle->solutions.count > 0 && has_few_solutions(puzzle);
}

// Puts the best solution first. Returns false if one is in doubt, or wins, or only puts the threat
// off with a four.
static bool do_defences_hold(Checker *checker, bool is_draft, Puzzle *puzzle)
{
    for (int i = 0; i < puzzle->solutions.count; i++) {
        int cell = puzzle->solutions.cells[i];
        Candidate move;
        if (is_draft)
            move = evaluate(checker, &puzzle->board, cell, CHECK_NODES);
        else
            checker->nodes += puzzle_try_defence(checker->searcher, &puzzle->board, cell,
                                                 spend(checker, &puzzle->board, 0), &move);
        candidate_explain(&puzzle->board, &move);
        if (move.chance < DOUBTFUL_LOSS || move.chance > DOUBTFUL_WIN ||
            (move.choice.verdict == VERDICT_UNKNOWN && move.reason.kind == REASON_FOUR))
            return false;
        if (i == 0 || move.chance > puzzle->solution.chance)
            puzzle->solution = move;
    }
    puzzle_put_first(puzzle, puzzle->solution.choice.cell);
    return true;
}

bool problem_draft_defence(Checker *checker, const Board *board, Range range, Draft *draft)
{
    Puzzle *puzzle = &draft->puzzle;
    *draft = (Draft){.puzzle = {*board, .is_defence = true}};
    CellList moves;
    rank_moves(checker, board, &moves);
    int pass = moves.cells[moves.count - 1];
    if (moves.count > DEFENCES_DRAFTED)
        moves.count = DEFENCES_DRAFTED;
    if (!find_threat(checker, pass, puzzle) ||
        !find_defences(checker, &moves, NULL, CHECK_NODES, draft) ||
        !can_reach(range, draft->depth) || !do_defences_hold(checker, true, puzzle))
        return false;
    ask_panel(checker, board, &draft->answers);
    return grade(range, draft);
}

bool problem_confirm(Checker *checker, Range range, Draft *draft)
{
    Puzzle *puzzle = &draft->puzzle;
    Choice known[BOARD_MAX_CELLS];
    solve_moves(checker, &puzzle->board, known);
    if (!puzzle->is_defence)
        return confirm_win(checker, range, known, draft);
    CellList moves;
    rank_moves(checker, &puzzle->board, &moves);
    return find_defences(checker, &moves, known, DEEPEST_NODES, draft) && grade(range, draft) &&
           do_defences_hold(checker, false, puzzle);
}

// A given position

// For a position that makes no regular puzzle.
static void pose_analysis(Checker *checker, const Analysis *analysis, Draft *draft)
{
    Puzzle *puzzle = &draft->puzzle;
    const Choice *choices = analysis->choices;
    for (int i = 0; i == 0 || (i < analysis->count && choices[i].verdict == VERDICT_WIN); i++)
        cell_list_add(&puzzle->solutions, choices[i].cell);
    puzzle->solution = (Candidate){choices[0], analysis->chance, .line = analysis->line};
    candidate_explain(&puzzle->board, &puzzle->solution);
    puzzle->idea = puzzle->solution.reason;
    draft->depth = 1;
    if (analysis->verdict == VERDICT_WIN) {
        Proof proof;
        prove(checker, &puzzle->board, ANY_WIN, RECHECK_NODES, &proof);
        proof.choice = choices[0];
        draft->depth = depth_of(&proof);
        puzzle->win_in = choice_win_in(choices[0]);
    }
    ask_panel(checker, &puzzle->board, &draft->answers);
    grade((Range){0}, draft);
}

bool problem_pose(Checker *checker, const Board *board, Puzzle *puzzle)
{
    const Range any = {.hardest = INT_MAX};
    Draft draft;
    if (!problem_draft_win(checker, board, any, &draft) || !problem_confirm(checker, any, &draft)) {
        Analysis analysis;
        searcher_analyze(checker->searcher, board, checker->budget, &analysis);
        if (analysis.verdict == VERDICT_LOSS)
            return false;
        if (analysis.verdict == VERDICT_WIN ||
            !problem_draft_defence(checker, board, any, &draft) ||
            !problem_confirm(checker, any, &draft)) {
            draft = (Draft){.puzzle.board = *board};
            pose_analysis(checker, &analysis, &draft);
        }
    }
    *puzzle = draft.puzzle;
    return true;
}
