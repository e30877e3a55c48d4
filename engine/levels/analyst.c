// Analysis runs in stages, and each adds to the findings. After the solver, the prover and the main
// search take turns, and the search's score says which proof is worth the budget: a win, or the
// loss of every move. It ends once the position has a verdict, and not before.
//
// In a review, the move that was played skips these stages and takes its result from the sequel.
// The position after it has had a whole budget, and has inherited the later results in the same
// way.
#include "searcher.h"

#include "alphabeta.h"
#include "evaluation.h"
#include "moves.h"
#include "prover.h"
#include "root.h"
#include "searcher_state.h"

#include <stddef.h>

enum {
    // Each stage's percentage of what is left of the budget.
    SOLVER_SHARE = 90,
    FIRST_PROOF_SHARE = 28,
    FIRST_ESTIMATE_SHARE = 14,
    LIKELY_PROOF_SHARE = 70,
    LOSSES_SHARE = 10,
    FOURS_DIVISOR = 6, // a win by fours is sought first, with this part of the share

    CLEAR_LEAD = 350, // a score at which a proof is likely
    SHORTENING_NODES = 20000,
};

typedef struct {
    const Board *board;
    const Sequel *sequel; // may be NULL
    SearchState *search;
    Analysis *analysis; // what the findings below add up to so far

    CellList moves;                 // the legal ones; of equal moves, the earlier is listed first
    Choice proofs[BOARD_MAX_CELLS]; // by cell
    bool drawn;                     // the position is proved a draw
    int favourite;                  // the main search's choice, or NO_CELL
    int estimate;                   // its chance, and an upper bound for the moves that it beat
    CellList line;                  // of the move that starts it, which need not be the best
} Analyst;

// Lists `moves` ahead of the others, in their order.
static void move_to_front(Analyst *analyst, const CellList *moves)
{
    CellSet preferred = {0};
    for (int i = 0; i < moves->count; i++)
        cell_set_add(&preferred, moves->cells[i]);
    CellList all = *moves;
    for (int i = 0; i < analyst->moves.count; i++)
        if (!cell_set_has(&preferred, analyst->moves.cells[i]))
            cell_list_add(&all, analyst->moves.cells[i]);
    analyst->moves = all;
}

// Keeps the first verdict for each cell, and its lowest number of plies.
static void note_proof(Analyst *analyst, Choice proof)
{
    Choice *known = &analyst->proofs[proof.cell];
    if (known->verdict == VERDICT_UNKNOWN ||
        (known->verdict == proof.verdict && proof.plies < known->plies))
        *known = proof;
}

static bool sequel_rates(const Analyst *analyst, int cell)
{
    const Sequel *sequel = analyst->sequel;
    return sequel != NULL && sequel->played == cell && sequel->chance > CHANCE_LOST &&
           sequel->chance < CHANCE_WON;
}

static int estimate_of(const Analyst *analyst, int cell)
{
    return sequel_rates(analyst, cell) ? CHANCE_WON - analyst->sequel->chance : analyst->estimate;
}

// Fills all of the analysis but its line. Of the unproved moves, the most promising comes first.
static void summarize(const Analyst *analyst)
{
    Analysis *analysis = analyst->analysis;
    const CellList *moves = &analyst->moves;
    int open = NO_CELL;
    for (int i = 0; i < moves->count; i++)
        if (analyst->proofs[moves->cells[i]].verdict == VERDICT_UNKNOWN &&
            (open == NO_CELL || estimate_of(analyst, moves->cells[i]) > estimate_of(analyst, open)))
            open = moves->cells[i];

    analysis->count = 0;
    if (open != NO_CELL)
        analysis_add(analysis, analyst->proofs[open]);
    for (int i = 0; i < moves->count; i++) {
        int cell = moves->cells[i];
        if (cell != open)
            analysis_add(analysis, analyst->proofs[cell]);
        if (analyst->proofs[cell].verdict == VERDICT_UNKNOWN &&
            (cell == analyst->favourite || sequel_rates(analyst, cell)))
            analysis->chances[cell] = (int16_t)estimate_of(analyst, cell);
    }

    // A move that draws says nothing of the position while another may win.
    Verdict best = analysis->choices[0].verdict;
    bool may_win = best == VERDICT_DRAW && open != NO_CELL && !analyst->drawn;
    analysis->verdict = may_win ? VERDICT_UNKNOWN : best;
    analysis->chance = best != VERDICT_UNKNOWN ? verdict_chance(best) : estimate_of(analyst, open);
}

// Brings the analysis up to date. Of moves that lose equally soon, it lists the blocks first.
static bool is_settled(Analyst *analyst)
{
    summarize(analyst);
    if (analyst->analysis->verdict == VERDICT_LOSS) {
        CellList blocks;
        moves_last_stand(&analyst->search->position, &blocks);
        move_to_front(analyst, &blocks);
        summarize(analyst);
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
        note_proof(analyst, solved.choices[i]);
        cell_list_add(&order, solved.choices[i].cell);
    }
    move_to_front(analyst, &order);
    analyst->drawn = solved.verdict == VERDICT_DRAW;
    if (is_settled(analyst) && solved.verdict != VERDICT_DRAW)
        solver_line(solver, analyst->analysis->choices[0], &analyst->line);
}

static void note_win(Analyst *analyst, ProofKind kind, Choice win)
{
    note_proof(analyst, win);
    move_to_front(analyst, &(CellList){1, {(uint16_t)win.cell}});
    prover_line(analyst->search, kind, win, &analyst->line);
}

// A verdict ends the analysis, so these nodes are extra, but never more than its budget.
static void start_shortening(Analyst *analyst)
{
    Meter *meter = &analyst->search->meter;
    uint64_t nodes = meter->budget.nodes;
    meter_start_nodes(meter, nodes < SHORTENING_NODES ? nodes : SHORTENING_NODES);
}

// The first proof need not be the shortest. If that is too dear to find, any shorter one will do.
static void shorten_win(Analyst *analyst, Choice win)
{
    SearchState *search = analyst->search;
    start_shortening(analyst);
    ProofRequest request = {PROOF_SHORTEST, NO_CELL, choice_win_in(win), false};
    Choice shorter = prover_find_win(search, request);
    if (shorter.verdict == VERDICT_WIN) {
        note_win(analyst, PROOF_SHORTEST, shorter);
        return;
    }
    start_shortening(analyst);
    shorter = prover_shorten(search, win);
    if (shorter.plies < win.plies)
        note_win(analyst, PROOF_ANY, shorter);
}

static bool find_win(Analyst *analyst, ProofKind kind, int share)
{
    meter_start_stage(&analyst->search->meter, share);
    Choice win = prover_find_win(analyst->search, (ProofRequest){kind, .first = NO_CELL});
    if (win.verdict != VERDICT_WIN)
        return false;
    note_win(analyst, kind, win);
    shorten_win(analyst, win);
    return true;
}

static void prove_win(Analyst *analyst, int share)
{
    if (!find_win(analyst, PROOF_BY_FOURS, share / FOURS_DIVISOR))
        find_win(analyst, PROOF_ANY, share);
}

static Choice choice_played(const Sequel *sequel)
{
    return choice_given_answer(sequel->played, (Choice){NO_CELL, sequel->verdict, sequel->plies});
}

// Whether all that is known of `choice` is what the sequel said.
static bool comes_from_sequel(const Analyst *analyst, Choice choice)
{
    const Sequel *sequel = analyst->sequel;
    return sequel != NULL && sequel->played == choice.cell &&
           choice_rank(choice) == choice_rank(choice_played(sequel));
}

// Searches the moves that are still open, and returns the best one's score.
static int estimate(Analyst *analyst, int share)
{
    SearchState *search = analyst->search;
    CellList candidates;
    root_moves(&search->position, true, &candidates);
    CellList moves = {0};
    for (int i = 0; i < candidates.count; i++)
        if (analyst->proofs[candidates.cells[i]].verdict == VERDICT_UNKNOWN &&
            !sequel_rates(analyst, candidates.cells[i]))
            cell_list_add(&moves, candidates.cells[i]);
    meter_start_stage(&search->meter, share);
    int score = -SCORE_WIN;
    if (moves.count > 0) {
        root_sort(&search->position, analyst->board, (Random){0}, &moves);
        score = alphabeta_rank(search, &moves, ALPHABETA_MAX_DEPTH);
        analyst->favourite = moves.cells[0];
        move_to_front(analyst, &moves);
        alphabeta_line(search, moves.cells[0], &analyst->line);
    }
    analyst->estimate = chance_of_score(score);
    return score;
}

// Tries the moves that are not known to lose within `max_plies`. Returns whether the position is
// lost.
static bool find_losses(Analyst *analyst, int max_plies)
{
    const Analysis *analysis = analyst->analysis;
    CellList moves = {0};
    for (const Choice *each = analysis->choices; each < analysis->choices + analysis->count; each++)
        if (each->verdict == VERDICT_UNKNOWN || each->plies > max_plies)
            cell_list_add(&moves, each->cell);
    Choice choices[BOARD_MAX_CELLS];
    prover_find_losses(analyst->search, &moves, max_plies, choices);
    for (int i = 0; i < moves.count; i++)
        note_proof(analyst, choices[i]);
    return is_settled(analyst) && analysis->verdict == VERDICT_LOSS;
}

static void prove_losses(Analyst *analyst, int share)
{
    meter_start_stage(&analyst->search->meter, share);
    if (!find_losses(analyst, MAX_PLY))
        return;
    const Choice *best = &analyst->analysis->choices[0];
    start_shortening(analyst);
    for (int plies = best->plies + 2; best->plies < plies;) {
        plies = best->plies;
        find_losses(analyst, plies - 2);
    }
    if (!comes_from_sequel(analyst, *best))
        prover_line(analyst->search, PROOF_ANY, *best, &analyst->line);
}

static void run_stages(Analyst *analyst, Solver *solver)
{
    if (solver_can_try(analyst->board))
        solve(analyst, solver);
    if (!is_settled(analyst))
        prove_win(analyst, FIRST_PROOF_SHARE);
    if (analyst->sequel != NULL)
        note_proof(analyst, choice_played(analyst->sequel));
    if (is_settled(analyst))
        return;

    int score = estimate(analyst, FIRST_ESTIMATE_SHARE);
    if (score >= CLEAR_LEAD)
        prove_win(analyst, LIKELY_PROOF_SHARE);
    if (!is_settled(analyst))
        prove_losses(analyst, score <= -CLEAR_LEAD ? LIKELY_PROOF_SHARE : LOSSES_SHARE);
    if (is_settled(analyst))
        return;

    // The main search stops early where it sees the end, and leaves the rest to the proof.
    score = estimate(analyst, WHOLE_BUDGET);
    if (!score_is_loss(score))
        prove_win(analyst, WHOLE_BUDGET);
    else if (!is_settled(analyst))
        prove_losses(analyst, WHOLE_BUDGET);
}

static void choose_line(const Analyst *analyst)
{
    Choice best = analyst->analysis->choices[0];
    CellList *line = &analyst->analysis->line;
    const CellList *own = &analyst->line;
    *line = (CellList){1, {(uint16_t)best.cell}};
    if (comes_from_sequel(analyst, best))
        *line = board_line(*analyst->board, best.cell, &analyst->sequel->line);
    else if (own->count > 0 && own->cells[0] == best.cell)
        *line = *own;
}

void searcher_review(Searcher *searcher, const Board *board, const Sequel *sequel, Budget budget,
                     Analysis *analysis)
{
    Analyst analyst = {.board = board,
                       .sequel = sequel,
                       .search = searcher->search,
                       .favourite = NO_CELL,
                       .analysis = analysis};
    board_legal_moves(board, &analyst.moves);
    for (int cell = 0; cell < BOARD_MAX_CELLS; cell++)
        analyst.proofs[cell].cell = cell;
    search_begin(searcher->search, board, budget);
    run_stages(&analyst, searcher->solver);
    summarize(&analyst);
    choose_line(&analyst);
}

void searcher_analyze(Searcher *searcher, const Board *board, Budget budget, Analysis *analysis)
{
    searcher_review(searcher, board, NULL, budget, analysis);
}
