// Analysis runs in stages, and each adds to the findings: the solver, a win by threats, the main
// search's estimate, and last the moves that lose. It ends once the position has a verdict.
//
// In a review the move that was played needs none of them. The position after it has had a whole
// budget, and what came later in the round has been passed back to it in the same way.
#include "searcher.h"

#include "alphabeta.h"
#include "chance.h"
#include "evaluation.h"
#include "findings.h"
#include "mate.h"
#include "prover.h"
#include "root.h"
#include "searcher_state.h"

enum {
    // Each stage's percentage of what is left of the budget.
    SOLVER_SHARE = 90,
    WIN_SHARE = 15,
    ESTIMATE_SHARE = 70,
    LOSSES_SHARE = 60,

    MATE_NODES = 20000, // not counted against the budget
    FEW_MOVES = 12,     // so few are each worth a proof of their own
};

typedef struct {
    const Board *board;
    const Sequel *sequel; // may be NULL
    SearchState *search;
    Findings findings;
    Analysis *analysis; // what the findings add up to so far
} Inquiry;

// Brings the analysis up to date. Of moves that lose equally soon, it lists the blocks first.
static bool is_settled(Inquiry *inquiry)
{
    findings_sum_up(&inquiry->findings, inquiry->analysis);
    if (inquiry->analysis->verdict == VERDICT_LOSS) {
        CellList blocks;
        root_blocks(&inquiry->search->position, &blocks);
        findings_prefer(&inquiry->findings, &blocks);
        findings_sum_up(&inquiry->findings, inquiry->analysis);
    }
    return inquiry->analysis->verdict != VERDICT_UNKNOWN;
}

static void solve(Inquiry *inquiry, Solver *solver)
{
    Analysis solved;
    Budget budget = meter_stage_budget(&inquiry->search->meter, SOLVER_SHARE);
    solver_analyze(solver, inquiry->board, budget, &solved);
    CellList order = {0};
    for (int i = 0; i < solved.count; i++) {
        findings_prove(&inquiry->findings, solved.choices[i]);
        cell_list_add(&order, solved.choices[i].cell);
    }
    findings_prefer(&inquiry->findings, &order);
    inquiry->findings.drawn = solved.verdict == VERDICT_DRAW;
    if (is_settled(inquiry) && solved.verdict != VERDICT_DRAW)
        solver_line(solver, inquiry->analysis->choices[0], &inquiry->findings.line);
}

// The prover stops at its first proof, which need not be the shortest.
static void shorten_win(Inquiry *inquiry, Choice win)
{
    SearchState *search = inquiry->search;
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
            findings_prove(&inquiry->findings, (Choice){cell, VERDICT_WIN, 2 * length - 1});
            inquiry->findings.line = line;
        }
    }
    search->meter = meter;
}

static void prove_win(Inquiry *inquiry, int share)
{
    meter_start_stage(&inquiry->search->meter, share);
    Choice win = prover_find_win(inquiry->search);
    if (win.verdict != VERDICT_WIN)
        return;
    findings_prove(&inquiry->findings, win);
    prover_line(inquiry->search, win, &inquiry->findings.line);
    shorten_win(inquiry, win);
}

static Choice choice_played(const Sequel *sequel)
{
    return choice_given_answer(sequel->played, (Choice){NO_CELL, sequel->verdict, sequel->plies});
}

static void take_over(Findings *findings, const Sequel *sequel)
{
    findings_prove(findings, choice_played(sequel));
    if (sequel->chance > CHANCE_LOST && sequel->chance < CHANCE_WON)
        findings->estimates[sequel->played] = CHANCE_WON - sequel->chance;
}

// Whether all that is known of `choice` is what the sequel said.
static bool comes_from_sequel(const Inquiry *inquiry, Choice choice)
{
    const Sequel *sequel = inquiry->sequel;
    return sequel != NULL && sequel->played == choice.cell &&
           choice_rank(choice) == choice_rank(choice_played(sequel));
}

// Searches the moves that are still open, and returns whether the best seems to win.
static bool estimate(Inquiry *inquiry, int share)
{
    Findings *findings = &inquiry->findings;
    SearchState *search = inquiry->search;
    CellList moves;
    root_moves(&search->position, &moves);
    findings_keep_open(findings, &moves);
    if (moves.count == 0) {
        findings->ceiling = chance_of_score(-SCORE_WIN);
        return false;
    }
    root_sort(&search->position, inquiry->board, (Random){0}, &moves);
    meter_start_stage(&search->meter, share);
    int score = alphabeta_rank(search, &moves, ALPHABETA_MAX_DEPTH);
    findings_prefer(findings, &moves);
    findings->ceiling = findings->estimates[moves.cells[0]] = chance_of_score(score);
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

static void prove_losses(Inquiry *inquiry, const CellList *moves, int share)
{
    Choice choices[BOARD_MAX_CELLS];
    meter_start_stage(&inquiry->search->meter, share);
    prover_find_losses(inquiry->search, moves, choices);
    for (int i = 0; i < moves->count; i++)
        findings_prove(&inquiry->findings, choices[i]);
    if (!is_settled(inquiry))
        return;
    Choice best = inquiry->analysis->choices[0];
    if (best.verdict == VERDICT_LOSS && !comes_from_sequel(inquiry, best))
        prover_line(inquiry->search, best, &inquiry->findings.line);
}

// A player takes the few moves that are left for the ones that save the position, so each is tried.
// One share of the budget is kept for another estimate.
static void test_the_last_moves(Inquiry *inquiry)
{
    CellList moves;
    list_unproved(inquiry->analysis, &moves);
    for (int i = moves.count - 1; i >= 0 && moves.count <= FEW_MOVES; i--)
        prove_losses(inquiry, &(CellList){1, {moves.cells[i]}}, WHOLE_BUDGET / (i + 2));
}

static void inquire(Inquiry *inquiry, Solver *solver)
{
    if (solver_can_try(inquiry->board))
        solve(inquiry, solver);
    if (!is_settled(inquiry))
        prove_win(inquiry, WIN_SHARE);
    if (inquiry->sequel != NULL)
        take_over(&inquiry->findings, inquiry->sequel);
    if (is_settled(inquiry))
        return;

    if (estimate(inquiry, ESTIMATE_SHARE))
        prove_win(inquiry, WHOLE_BUDGET);
    if (is_settled(inquiry))
        return;

    CellList moves;
    list_unproved(inquiry->analysis, &moves);
    prove_losses(inquiry, &moves, LOSSES_SHARE);
    if (!is_settled(inquiry))
        test_the_last_moves(inquiry);
    if (is_settled(inquiry))
        return;

    if (inquiry->analysis->chances[inquiry->analysis->choices[0].cell] == NO_CHANCE_KNOWN)
        estimate(inquiry, WHOLE_BUDGET); // the search's choice has been proved to lose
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

static void choose_line(const Inquiry *inquiry)
{
    Choice best = inquiry->analysis->choices[0];
    CellList *line = &inquiry->analysis->line;
    const CellList *own = &inquiry->findings.line;
    *line = (CellList){1, {(uint16_t)best.cell}};
    if (comes_from_sequel(inquiry, best))
        follow_sequel(*inquiry->board, inquiry->sequel, line);
    else if (own->count > 0 && own->cells[0] == best.cell)
        *line = *own;
}

void searcher_review(Searcher *searcher, const Board *board, const Sequel *sequel, Budget budget,
                     Analysis *analysis)
{
    Inquiry inquiry = {
        .board = board, .sequel = sequel, .search = &searcher->search, .analysis = analysis};
    findings_init(&inquiry.findings, board);
    searcher_begin(searcher, board, budget, false);
    inquire(&inquiry, searcher->solver);
    findings_sum_up(&inquiry.findings, analysis);
    choose_line(&inquiry);
}

void searcher_analyze(Searcher *searcher, const Board *board, Budget budget, Analysis *analysis)
{
    searcher_review(searcher, board, NULL, budget, analysis);
}
