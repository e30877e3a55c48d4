// A move is found in stages, the surest first: a win or block on the spot, a quick win by threats,
// the exact solver, the prover, and last the main search, which always has an answer. A stage that
// proves a win ends the search. Hard skips the solver and the prover.
#include "searcher.h"

#include "alphabeta.h"
#include "evaluation.h"
#include "prover.h"
#include "root.h"
#include "solver.h"
#include "threats.h"

#include <stdlib.h>

enum {
    HARD_DEPTH = 2,
    DRAWN_DEPTH = 6, // enough to choose, among moves proved to draw, one that sets problems

    // Each stage's percentage of what is left of the budget.
    MOVE_SOLVER_SHARE = 60,
    MOVE_PROVER_SHARE = 5,
    ANALYSIS_SOLVER_SHARE = 90,
    ANALYSIS_PROVER_SHARE = 30,
    ANALYSIS_ALPHABETA_SHARE = 50,
};

struct Searcher {
    SearchState search;
    Solver *solver;
};

Searcher *searcher_new(void)
{
    Searcher *searcher = calloc(1, sizeof *searcher);
    if (searcher == NULL)
        return NULL;
    searcher->solver = solver_new();
    if (searcher->solver == NULL) {
        free(searcher);
        return NULL;
    }
    position_init(&searcher->search.position);
    return searcher;
}

void searcher_free(Searcher *searcher)
{
    if (searcher == NULL)
        return;
    solver_free(searcher->solver);
    free(searcher);
}

static void begin(SearchState *search, const Board *board, Budget budget)
{
    position_load(&search->position, board);
    search->history = (History){0};
    search->meter = (Meter){.budget = budget};
}

// Runs the solver if the position is small enough, and replaces `moves` with those it ranks
// highest. Even without a verdict, that keeps the later stages from a move that is proved to lose.
static Verdict solve(Searcher *searcher, const Board *board, int share, Analysis *analysis,
                     CellList *moves)
{
    if (!solver_can_try(board))
        return VERDICT_UNKNOWN;
    solver_analyze(searcher->solver, board, meter_stage_budget(&searcher->search.meter, share),
                   analysis);

    int best = choice_rank(analysis->choices[0]);
    *moves = (CellList){1, {(uint16_t)analysis->choices[0].cell}};
    for (int i = 1; i < analysis->count && choice_rank(analysis->choices[i]) == best; i++)
        cell_list_add(moves, analysis->choices[i].cell);
    return analysis->verdict;
}

static int search_best(SearchState *search, const Board *board, Random random, CellList *moves,
                       int depth)
{
    root_sort(&search->position, board, random, moves);
    meter_start_stage(&search->meter, WHOLE_BUDGET);
    if (moves->count > 1)
        alphabeta_rank(search, moves, depth);
    return moves->cells[0];
}

static int master_move(Searcher *searcher, const Board *board, Random random, CellList *moves)
{
    SearchState *search = &searcher->search;
    Analysis analysis;
    Verdict verdict = solve(searcher, board, MOVE_SOLVER_SHARE, &analysis, moves);
    if (verdict == VERDICT_WIN)
        return moves->cells[random_below(&random, moves->count)];
    if (verdict != VERDICT_UNKNOWN)
        return search_best(search, board, random, moves, DRAWN_DEPTH);

    meter_start_stage(&search->meter, MOVE_PROVER_SHARE);
    Choice win = prover_find_win(search);
    if (win.verdict == VERDICT_WIN)
        return win.cell;
    return search_best(search, board, random, moves, ALPHABETA_MAX_DEPTH);
}

int searcher_move(Searcher *searcher, const Board *board, Level level, Random random, Budget budget)
{
    CellList moves;
    if (opponent_forced_moves(board, &moves))
        return moves.cells[random_below(&random, moves.count)];

    SearchState *search = &searcher->search;
    begin(search, board, budget);
    QuickWin win = threats_quick_win(&search->position);
    if (win.plies > 0)
        return win.cell;

    root_moves(&search->position, &moves);
    if (level == LEVEL_MASTER)
        return master_move(searcher, board, random, &moves);
    return search_best(search, board, random, &moves, HARD_DEPTH);
}

static bool prove_win(SearchState *search, int share, Analysis *analysis)
{
    meter_start_stage(&search->meter, share);
    Choice win = prover_find_win(search);
    if (win.verdict != VERDICT_WIN)
        return false;
    analysis->verdict = VERDICT_WIN;
    analysis->count = 0;
    analysis_add(analysis, win);
    return true;
}

// A position is lost only if every move loses, so the other empty cells are added behind `moves`.
static void prove_losses(SearchState *search, CellList *moves, Analysis *analysis)
{
    CellSet others = search->position.totals.empty;
    for (int i = 0; i < moves->count; i++)
        cell_set_remove(&others, moves->cells[i]);
    for (int cell = 0; cell < BOARD_MAX_CELLS; cell++)
        if (cell_set_has(&others, cell))
            cell_list_add(moves, cell);

    Choice choices[BOARD_MAX_CELLS];
    meter_start_stage(&search->meter, WHOLE_BUDGET);
    prover_find_losses(search, moves, choices);
    analysis->count = 0;
    for (int i = 0; i < moves->count; i++)
        analysis_add(analysis, choices[i]);
    analysis->verdict = analysis->choices[0].verdict;
}

void searcher_analyze(Searcher *searcher, const Board *board, Budget budget, Analysis *analysis)
{
    SearchState *search = &searcher->search;
    begin(search, board, budget);
    CellList moves;
    root_moves(&search->position, &moves);
    if (solve(searcher, board, ANALYSIS_SOLVER_SHARE, analysis, &moves) != VERDICT_UNKNOWN ||
        prove_win(search, ANALYSIS_PROVER_SHARE, analysis))
        return;

    // The main search puts the move to suggest first, and hints at which proof to look for.
    root_sort(&search->position, board, (Random){0}, &moves);
    meter_start_stage(&search->meter, ANALYSIS_ALPHABETA_SHARE);
    int score = alphabeta_rank(search, &moves, ALPHABETA_MAX_DEPTH);
    if (!score_is_win(score) || !prove_win(search, WHOLE_BUDGET, analysis))
        prove_losses(search, &moves, analysis);
}
