// Analysis runs in stages, and each adds to the findings: the solver, a win by threats, the main
// search's estimate, and last the moves that lose. It ends once the position has a verdict.
//
// In a review, the move that was played skips these stages and takes its result from the sequel.
// The position after it has had a whole budget, and has inherited the later results in the same
// way.
#include "searcher.h"

#include "alphabeta.h"
#include "chance.h"
#include "evaluation.h"
#include "findings.h"
#include "mate.h"
#include "prover.h"
#include "root.h"
#include "searcher_state.h"

#include <stddef.h>

enum {
    // Each stage's percentage of what is left of the budget.
    SOLVER_SHARE = 90,
    WIN_SHARE = 15,
    ESTIMATE_SHARE = 70,
    LOSSES_SHARE = 60,

    MATE_NODES = 20000, // not counted against the budget
    FEW_MOVES = 12,     // with at most this many unproved, each gets a search of its own
};

typedef struct {
    const Board *board;
    const Sequel *sequel; // may be NULL
    SearchState *search;
    Findings findings;
    Analysis *analysis; // what the findings add up to so far
} Analyst;

// Brings the analysis up to date. Of moves that lose equally soon, it lists the blocks first.
static bool is_settled(Analyst *analyst)
{
    findings_summarize(&analyst->findings, analyst->analysis);
    if (analyst->analysis->verdict == VERDICT_LOSS) {
        CellList blocks;
        root_blocks(&analyst->search->position, &blocks);
        findings_prefer(&analyst->findings, &blocks);
        findings_summarize(&analyst->findings, analyst->analysis);
    }
    return analyst->analysis->verdict != VERDICT_UNKNOWN;
}

static void solve(Analyst *analyst, Solver *solver)
{
    Analysis solved;
    Budget budget = meter_next_budget(&analyst->search->meter, SOLVER_SHARE);
    solver_analyze(solver, analyst->board, budget, &solved);
    CellList order = {0};
    for (int i = 0; i < solved.count; i++) {
        findings_prove(&analyst->findings, solved.choices[i]);
        cell_list_add(&order, solved.choices[i].cell);
    }
    findings_prefer(&analyst->findings, &order);
    analyst->findings.drawn = solved.verdict == VERDICT_DRAW;
    if (is_settled(analyst) && solved.verdict != VERDICT_DRAW)
        solver_line(solver, analyst->analysis->choices[0], &analyst->findings.line);
}

// The prover stops at its first proof, which need not be the shortest.
static void shorten_win(Analyst *analyst, Choice win)
{
    SearchState *search = analyst->search;
    Meter meter = search->meter;
    table_clear(&search->proofs);
    meter_start_nodes(&search->meter, MATE_NODES);
    int cell;
    int length = mate_find(search, win.plies / 2, &cell);
    if (length > 0) {
        CellList line;
        meter_start_nodes(&search->meter, MATE_NODES);
        mate_line(search, cell, length, &line);
        if (line.count % 2 == 1) { // it is complete
            findings_prove(&analyst->findings, (Choice){cell, VERDICT_WIN, 2 * length - 1});
            analyst->findings.line = line;
        }
    }
    search->meter = meter;
}

static void prove_win(Analyst *analyst, int share)
{
    meter_start_stage(&analyst->search->meter, share);
    Choice win = prover_find_win(analyst->search);
    if (win.verdict != VERDICT_WIN)
        return;
    findings_prove(&analyst->findings, win);
    prover_line(analyst->search, win, &analyst->findings.line);
    shorten_win(analyst, win);
}

static Choice choice_played(const Sequel *sequel)
{
    return choice_given_answer(sequel->played, (Choice){NO_CELL, sequel->verdict, sequel->plies});
}

static void apply_sequel(Findings *findings, const Sequel *sequel)
{
    findings_prove(findings, choice_played(sequel));
    if (sequel->chance > CHANCE_LOST && sequel->chance < CHANCE_WON)
        findings->estimates[sequel->played] = CHANCE_WON - sequel->chance;
}

// Whether all that is known of `choice` is what the sequel said.
static bool comes_from_sequel(const Analyst *analyst, Choice choice)
{
    const Sequel *sequel = analyst->sequel;
    return sequel != NULL && sequel->played == choice.cell &&
           choice_rank(choice) == choice_rank(choice_played(sequel));
}

// Searches the moves that are still open, and returns whether the best seems to win.
static bool estimate(Analyst *analyst, int share)
{
    Findings *findings = &analyst->findings;
    SearchState *search = analyst->search;
    CellList moves;
    root_moves(&search->position, &moves);
    findings_keep_open(findings, &moves);
    if (moves.count == 0) {
        findings->default_estimate = chance_of_score(-SCORE_WIN);
        return false;
    }
    root_sort(&search->position, analyst->board, (Random){0}, &moves);
    meter_start_stage(&search->meter, share);
    int score = alphabeta_rank(search, &moves, ALPHABETA_MAX_DEPTH);
    findings_prefer(findings, &moves);
    findings->default_estimate = findings->estimates[moves.cells[0]] = chance_of_score(score);
    alphabeta_line(search, moves.cells[0], &findings->line);
    return score_is_win(score);
}

// The moves without a verdict, best first.
static void list_unproved(const Analysis *analysis, CellList *moves)
{
    moves->count = 0;
    for (int i = 0; i < analysis->count; i++)
        if (analysis->choices[i].verdict == VERDICT_UNKNOWN)
            cell_list_add(moves, analysis->choices[i].cell);
}

static void prove_losses(Analyst *analyst, const CellList *moves, int share)
{
    Choice choices[BOARD_MAX_CELLS];
    meter_start_stage(&analyst->search->meter, share);
    prover_find_losses(analyst->search, moves, choices);
    for (int i = 0; i < moves->count; i++)
        findings_prove(&analyst->findings, choices[i]);
    if (!is_settled(analyst))
        return;
    Choice best = analyst->analysis->choices[0];
    if (best.verdict == VERDICT_LOSS && !comes_from_sequel(analyst, best))
        prover_line(analyst->search, best, &analyst->findings.line);
}

// The few moves left without a verdict are shown as the ones that may hold, so try to refute each.
// One share of the budget is kept for another estimate.
static void refute_remaining_moves(Analyst *analyst)
{
    CellList moves;
    list_unproved(analyst->analysis, &moves);
    for (int i = moves.count - 1; i >= 0 && moves.count <= FEW_MOVES; i--)
        prove_losses(analyst, &(CellList){1, {moves.cells[i]}}, WHOLE_BUDGET / (i + 2));
}

static void run_stages(Analyst *analyst, Solver *solver)
{
    if (solver_can_try(analyst->board))
        solve(analyst, solver);
    if (!is_settled(analyst))
        prove_win(analyst, WIN_SHARE);
    if (analyst->sequel != NULL)
        apply_sequel(&analyst->findings, analyst->sequel);
    if (is_settled(analyst))
        return;

    if (estimate(analyst, ESTIMATE_SHARE))
        prove_win(analyst, WHOLE_BUDGET);
    if (is_settled(analyst))
        return;

    CellList moves;
    list_unproved(analyst->analysis, &moves);
    prove_losses(analyst, &moves, LOSSES_SHARE);
    if (!is_settled(analyst))
        refute_remaining_moves(analyst);
    if (is_settled(analyst))
        return;

    if (analyst->analysis->chances[analyst->analysis->choices[0].cell] == NO_CHANCE_KNOWN)
        estimate(analyst, WHOLE_BUDGET); // the search's choice has been proved to lose
}

// The sequel comes from outside, so its line is followed only as far as it is legal.
static void follow_sequel(Board board, const Sequel *sequel, CellList *line)
{
    board_play(&board, sequel->played);
    for (int i = 0; i < sequel->line.count; i++) {
        int cell = sequel->line.cells[i];
        if (board_check_move(&board, cell) != MOVE_LEGAL)
            return;
        board_play(&board, cell);
        cell_list_add(line, cell);
    }
}

static void choose_line(const Analyst *analyst)
{
    Choice best = analyst->analysis->choices[0];
    CellList *line = &analyst->analysis->line;
    const CellList *own = &analyst->findings.line;
    *line = (CellList){1, {(uint16_t)best.cell}};
    if (comes_from_sequel(analyst, best))
        follow_sequel(*analyst->board, analyst->sequel, line);
    else if (own->count > 0 && own->cells[0] == best.cell)
        *line = *own;
}

void searcher_review(Searcher *searcher, const Board *board, const Sequel *sequel, Budget budget,
                     Analysis *analysis)
{
    Analyst analyst = {
        .board = board, .sequel = sequel, .search = searcher->search, .analysis = analysis};
    findings_init(&analyst.findings, board);
    search_begin(searcher->search, board, budget);
    run_stages(&analyst, searcher->solver);
    findings_summarize(&analyst.findings, analysis);
    choose_line(&analyst);
}

void searcher_analyze(Searcher *searcher, const Board *board, Budget budget, Analysis *analysis)
{
    searcher_review(searcher, board, NULL, budget, analysis);
}
