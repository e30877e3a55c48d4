// A move is found in stages, the surest first: a win or block on the spot, a quick win by threats,
// the exact solver, the prover, and last the main search, which always has an answer. A stage that
// proves a win ends the search. ladder.h says what the levels below master leave out.
#include "searcher.h"

#include "alphabeta.h"
#include "evaluation.h"
#include "ladder.h"
#include "moves.h"
#include "prover.h"
#include "root.h"
#include "searcher_state.h"
#include "threats.h"

#include <stdlib.h>

enum {
    DRAWN_DEPTH = 6, // enough to pick, among moves proved to draw, the hardest to answer

    // Each stage's percentage of what is left of the budget.
    SOLVER_SHARE = 60,
    PROVER_SHARE = 20,

    PROVER_SCORE = 200, // with a lower evaluation, the main search makes better use of that share
};

Searcher *searcher_new(void)
{
    Searcher *searcher = calloc(1, sizeof *searcher);
    if (searcher == NULL)
        return NULL;
    searcher->search = search_new();
    searcher->solver = solver_new();
    if (searcher->search == NULL || searcher->solver == NULL) {
        searcher_free(searcher);
        return NULL;
    }
    return searcher;
}

void searcher_free(Searcher *searcher)
{
    if (searcher == NULL)
        return;
    search_free(searcher->search);
    solver_free(searcher->solver);
    free(searcher);
}

// Runs the solver if the position is small enough, and replaces `moves` with those it ranks
// highest. Even without a verdict, that keeps the later stages from a move that is proved to lose.
static Verdict solve(Searcher *searcher, const Board *board, CellList *moves)
{
    if (!solver_can_try(board))
        return VERDICT_UNKNOWN;
    Analysis analysis;
    Budget budget = meter_next_budget(&searcher->search->meter, SOLVER_SHARE);
    solver_analyze(searcher->solver, board, budget, &analysis);

    int best = choice_rank(analysis.choices[0]);
    *moves = (CellList){1, {(uint16_t)analysis.choices[0].cell}};
    for (int i = 1; i < analysis.count && choice_rank(analysis.choices[i]) == best; i++)
        cell_list_add(moves, analysis.choices[i].cell);
    if (analysis.verdict == VERDICT_LOSS) {
        CellList blocks;
        moves_last_stand(&searcher->search->position, &blocks);
        cell_list_prefer(moves, &blocks);
    }
    return analysis.verdict;
}

static int search_best(SearchState *search, const Board *board, Random random, CellList *moves,
                       int depth)
{
    root_sort(&search->position, board, random, moves);
    meter_start_stage(&search->meter, WHOLE_BUDGET);
    return alphabeta_choose(search, moves, depth);
}

static int master_move(Searcher *searcher, const Board *board, Random random, CellList *moves)
{
    SearchState *search = searcher->search;
    Verdict verdict = solve(searcher, board, moves);
    if (verdict == VERDICT_WIN)
        return moves->cells[random_below(&random, moves->count)];
    if (verdict != VERDICT_UNKNOWN)
        return search_best(search, board, random, moves, DRAWN_DEPTH);

    if (evaluate(&search->position) >= PROVER_SCORE) {
        meter_start_stage(&search->meter, PROVER_SHARE);
        Choice win = prover_find_win(search, ANY_WIN);
        if (win.verdict == VERDICT_WIN)
            return prover_shorten(search, win).cell;
    }
    return search_best(search, board, random, moves, ALPHABETA_MAX_DEPTH);
}

int searcher_move(Searcher *searcher, const Board *board, Level level, Random random, Budget budget)
{
    if (!opponent_needs_search(board, level))
        return opponent_move(NULL, board, level, random);

    LevelSettings settings = LADDER[level];
    if (budget.nodes > settings.nodes)
        budget.nodes = settings.nodes;
    SearchState *search = searcher->search;
    search_begin(search, board, budget);
    bool sees_threats = settings.oversight_percent == 0 ||
                        random_below(&random, 100) < 100 - settings.oversight_percent;
    QuickWin win = threats_quick_win(&search->position);
    if (sees_threats && win.plies > 0)
        return win.cell;

    CellList moves;
    root_moves(&search->position, sees_threats, &moves);
    if (settings.sample_size > 0)
        root_sample(&search->position, board, random, settings.temperature, settings.sample_size,
                    &moves);
    if (settings.sample_size > 0 || settings.depth > 0)
        return search_best(search, board, random, &moves, settings.depth);
    return master_move(searcher, board, random, &moves);
}

void searcher_prove(Searcher *searcher, const Board *board, ProofRequest request, Budget budget,
                    Proof *proof)
{
    SearchState *search = searcher->search;
    search_begin(search, board, budget);
    meter_start_stage(&search->meter, WHOLE_BUDGET);
    proof->choice = prover_find_win(search, request);
    proof->nodes = search->meter.nodes;
    proof->line.count = 0;
    if (request.wants_line && proof->choice.verdict == VERDICT_WIN)
        prover_line(search, request.kind, proof->choice, &proof->line);
}

bool searcher_can_solve(const Board *board)
{
    return solver_can_try(board);
}

bool searcher_solve(Searcher *searcher, const Board *board, Budget budget, Analysis *analysis)
{
    if (!solver_can_try(board))
        return false;
    solver_analyze(searcher->solver, board, budget, analysis);
    return true;
}

void searcher_moves(Searcher *searcher, const Board *board, MoveKind kind, CellList *moves)
{
    Position *position = &searcher->search->position;
    position_load(position, board);
    CellSet cells;
    moves->count = 0;
    if (kind == MOVES_FORCING) {
        threats_forcing_moves(position, &cells);
        moves_list_legal(position, &cells, moves);
    } else if (kind == MOVES_CANDIDATE || threats_replies(position, &cells)) {
        root_moves(position, true, moves);
    }
}

void searcher_rank(Searcher *searcher, const Board *board, Budget budget, CellList *moves)
{
    SearchState *search = searcher->search;
    search_begin(search, board, budget);
    root_sort(&search->position, board, (Random){0}, moves);
    meter_start_stage(&search->meter, WHOLE_BUDGET);
    if (budget.nodes > 0)
        alphabeta_rank(search, moves, ALPHABETA_MAX_DEPTH);
}
