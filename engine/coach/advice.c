// The position is analysed first. Then each further candidate is the main search's choice among the
// moves that are left, and gets its value and line from an analysis of the position after it.
#include "advice.h"

#include <stddef.h>

// Each search's percentage of what is left of the budget.
enum { ANALYSIS_SHARE = 50, PICK_SHARE = 25, REPLY_SHARE = 50 };

typedef struct {
    const Oracle *oracle; // or else the searcher and its budget
    Searcher *searcher;
    Meter meter;
    const Board *board;
    Advice *advice;
} Adviser;

bool candidate_if_final(const Board *board, int cell, Candidate *candidate)
{
    Board after = *board;
    board_play(&after, cell);
    if (!board_is_over(&after))
        return false;
    bool wins = after.winner != MARK_NONE;
    candidate->choice = (Choice){cell, wins ? VERDICT_WIN : VERDICT_DRAW, wins ? 1 : 0};
    candidate->chance = verdict_chance(candidate->choice.verdict);
    candidate->line = (CellList){1, {(uint16_t)cell}};
    return true;
}

void candidate_from_reply(int cell, const Analysis *reply, Candidate *candidate)
{
    candidate->choice =
        choice_given_answer(cell, (Choice){NO_CELL, reply->verdict, reply->choices[0].plies});
    candidate->chance = CHANCE_WON - reply->chance;
    candidate->line = (CellList){1, {(uint16_t)cell}};
    for (int i = 0; i < reply->line.count; i++)
        cell_list_add(&candidate->line, reply->line.cells[i]);
}

static void evaluate_move(Adviser *adviser, int cell, Candidate *candidate)
{
    if (candidate_if_final(adviser->board, cell, candidate))
        return;
    Board after = *adviser->board;
    board_play(&after, cell);
    Analysis reply;
    if (adviser->searcher == NULL)
        oracle_analyze(adviser->oracle, &after, &reply);
    else
        searcher_analyze(adviser->searcher, &after, meter_next_budget(&adviser->meter, REPLY_SHARE),
                         &reply);
    candidate_from_reply(cell, &reply, candidate);
}

static bool is_listed(const Advice *advice, int cell)
{
    for (int i = 0; i < advice->count; i++)
        if (advice->candidates[i].choice.cell == cell)
            return true;
    return false;
}

static int index_of(const Analysis *analysis, int cell)
{
    int index = 0;
    while (analysis->choices[index].cell != cell)
        index++;
    return index;
}

static void keep_unproved(const Advice *advice, CellList *moves)
{
    const Analysis *analysis = &advice->analysis;
    int count = moves->count;
    moves->count = 0;
    for (int i = 0; i < count; i++) {
        int cell = moves->cells[i];
        if (!is_listed(advice, cell) &&
            analysis->choices[index_of(analysis, cell)].verdict == VERDICT_UNKNOWN)
            cell_list_add(moves, cell);
    }
}

// The best of the moves that have no verdict and are not listed, or NO_CELL.
static int search_next_best(Adviser *adviser)
{
    CellList moves;
    board_winning_moves(adviser->board, board_turn(adviser->board), &moves);
    keep_unproved(adviser->advice, &moves);
    if (moves.count > 0)
        return moves.cells[0];

    searcher_moves(adviser->searcher, adviser->board, MOVES_CANDIDATE, &moves);
    keep_unproved(adviser->advice, &moves);
    if (moves.count == 0) {
        board_empty_cells(adviser->board, &moves);
        keep_unproved(adviser->advice, &moves);
    }
    searcher_rank(adviser->searcher, adviser->board, meter_next_budget(&adviser->meter, PICK_SHARE),
                  &moves);
    return moves.cells[0];
}

// Of the moves that are proved to be worth the same as `choice`, the one that looks most natural.
// Where nearly every move loses, the first by number would be in a far corner.
static Choice likeliest_equal(Adviser *adviser, Choice choice)
{
    const Analysis *analysis = &adviser->advice->analysis;
    CellList moves = {0};
    for (const Choice *each = analysis->choices; each < analysis->choices + analysis->count; each++)
        if (each->verdict == choice.verdict && each->plies == choice.plies &&
            !is_listed(adviser->advice, each->cell))
            cell_list_add(&moves, each->cell);
    searcher_rank(adviser->searcher, adviser->board, (Budget){0}, &moves);
    choice.cell = moves.cells[0];
    return choice;
}

static Choice next_choice(Adviser *adviser)
{
    const Choice *choice = adviser->advice->analysis.choices;
    while (is_listed(adviser->advice, choice->cell))
        choice++;
    if (adviser->searcher == NULL)
        return *choice;
    if (choice->verdict != VERDICT_UNKNOWN)
        return likeliest_equal(adviser, *choice);
    return (Choice){search_next_best(adviser), VERDICT_UNKNOWN, 0};
}

// Moves a choice to where a new proof ranks it. A quicker win changes the analysis's answer.
static void record_proof(Analysis *analysis, const Candidate *proved)
{
    analysis->count--;
    for (int i = index_of(analysis, proved->choice.cell); i < analysis->count; i++)
        analysis->choices[i] = analysis->choices[i + 1];
    analysis_add(analysis, proved->choice);
    if (analysis->choices[0].cell != proved->choice.cell)
        return;
    analysis->chance = proved->chance;
    analysis->line = proved->line;
    if (proved->choice.verdict == VERDICT_WIN)
        analysis->verdict = VERDICT_WIN;
}

static void insert_candidate(Advice *advice, const Candidate *candidate)
{
    Candidate *slot = &advice->candidates[advice->count++];
    for (;
         slot > advice->candidates && choice_rank(slot[-1].choice) < choice_rank(candidate->choice);
         slot--)
        *slot = slot[-1];
    *slot = *candidate;
    // The longer search chose the earlier move, so a shorter one's estimate may not overtake it.
    if (slot > advice->candidates && slot->choice.verdict == VERDICT_UNKNOWN &&
        slot[-1].choice.verdict == VERDICT_UNKNOWN && slot->chance > slot[-1].chance)
        slot->chance = slot[-1].chance;
}

static void add_candidate(Adviser *adviser)
{
    Choice known = next_choice(adviser);
    Candidate candidate;
    evaluate_move(adviser, known.cell, &candidate);
    if (known.verdict != VERDICT_UNKNOWN) {
        // Keep the first proof. A line that disagrees with it, or outlasts it, would mislead.
        bool fits =
            candidate.choice.verdict == known.verdict && candidate.choice.plies <= known.plies;
        if (!fits && known.verdict != VERDICT_DRAW)
            candidate.line.count = 1;
        candidate.choice = known;
        candidate.chance = verdict_chance(known.verdict);
    } else if (candidate.choice.verdict != VERDICT_UNKNOWN) {
        record_proof(&adviser->advice->analysis, &candidate);
    }
    insert_candidate(adviser->advice, &candidate);
}

static void explain_candidate(const Board *board, Choice best, Candidate *candidate)
{
    Reason *reason = &candidate->reason;
    reason->kind = REASON_NONE;
    if (candidate->choice.verdict == VERDICT_LOSS && best.verdict != VERDICT_LOSS) {
        int reply = candidate->line.count > 1 ? candidate->line.cells[1] : NO_CELL;
        reason_for_reply(board, candidate->choice.cell, reply, reason);
    } else {
        reason_for_move(board, candidate->choice.cell, reason);
    }
}

// A line that was there for the taking comes first, then the loss that the move allows, and then
// any other win that it misses.
static void explain_mistake(const Board *board, const Sequel *sequel, Advice *advice)
{
    const Candidate *best = &advice->candidates[0];
    Choice played = advice->analysis.choices[index_of(&advice->analysis, sequel->played)];
    if (played.verdict == best->choice.verdict)
        return;
    if (played.verdict == VERDICT_LOSS && best->reason.kind != REASON_WINS &&
        sequel->line.count > 0)
        reason_for_reply(board, played.cell, sequel->line.cells[0], &advice->mistake);
    if (advice->mistake.kind == REASON_NONE && best->choice.verdict == VERDICT_WIN) {
        advice->mistake = best->reason;
        advice->mistake.subject = SUBJECT_MISSED;
    }
}

// Builds the rest of the advice on its analysis.
static void advise(Adviser *adviser, const AdviceRequest *request)
{
    Advice *advice = adviser->advice;
    Analysis *analysis = &advice->analysis;
    Candidate *first = &advice->candidates[0];
    *first = (Candidate){analysis->choices[0], analysis->chance, .line = analysis->line};
    advice->count = 1;
    if (request->candidates > 1 && first->choice.verdict == VERDICT_DRAW &&
        first->line.count == 1) {
        Candidate drawn; // the solver gives no line for a draw
        evaluate_move(adviser, first->choice.cell, &drawn);
        first->line = analysis->line = drawn.line;
    }
    while (advice->count < request->candidates && advice->count < analysis->count)
        add_candidate(adviser);

    for (int i = 0; i < advice->count; i++)
        explain_candidate(adviser->board, first->choice, &advice->candidates[i]);
    advice->mistake = (Reason){0};
    if (request->has_sequel)
        explain_mistake(adviser->board, &request->sequel, advice);
}

void advice_search(Searcher *searcher, const AdviceRequest *request, Budget budget, Advice *advice)
{
    Adviser adviser = {.searcher = searcher,
                       .meter = {.budget = budget},
                       .board = &request->board,
                       .advice = advice};
    if (request->candidates > 1)
        budget = meter_next_budget(&adviser.meter, ANALYSIS_SHARE);
    searcher_review(searcher, &request->board, request->has_sequel ? &request->sequel : NULL,
                    budget, &advice->analysis);
    advise(&adviser, request);
}

void advice_look_up(const Oracle *oracle, const AdviceRequest *request, Advice *advice)
{
    oracle_analyze(oracle, &request->board, &advice->analysis);
    advise(&(Adviser){.oracle = oracle, .board = &request->board, .advice = advice}, request);
}
