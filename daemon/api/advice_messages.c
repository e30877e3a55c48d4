#include "advice_messages.h"

_Static_assert((int)REASON_STOPS_FORK == TTT__V1__REASON__KIND__STOPS_FORK &&
                   (int)SUBJECT_REPLY == TTT__V1__REASON__SUBJECT__REPLY &&
                   (int)GRADE_WRONG == TTT__V1__JUDGEMENT__GRADE__WRONG,
               "the engine numbers these as the protocol does");

// Points a repeated field at `storage`, and returns its length.
static size_t view_cells(uint32_t **field, uint32_t *storage, const uint16_t *cells, int count)
{
    for (int i = 0; i < count; i++)
        storage[i] = cells[i];
    *field = storage;
    return (size_t)count;
}

static Ttt__V1__Reason *view_reason(ReasonView *view, const Reason *reason)
{
    if (reason->kind == REASON_NONE)
        return NULL;
    Ttt__V1__Reason *wire = &view->reason;
    ttt__v1__reason__init(wire);
    wire->kind = (Ttt__V1__Reason__Kind)reason->kind;
    wire->subject = (Ttt__V1__Reason__Subject)reason->subject;
    wire->cell = (uint32_t)reason->cell;
    wire->n_marks = view_cells(&wire->marks, view->marks, reason->marks.cells, reason->marks.count);
    wire->n_threats =
        view_cells(&wire->threats, view->threats, reason->threats.cells, reason->threats.count);
    return wire;
}

static Ttt__V1__Candidate *view_candidate(CandidateView *view, const Candidate *candidate)
{
    Ttt__V1__Candidate *wire = &view->candidate;
    ttt__v1__candidate__init(wire);
    wire->cell = (uint32_t)candidate->choice.cell;
    wire->verdict = (Ttt__V1__Analysis__Verdict)candidate->choice.verdict;
    wire->plies = (uint32_t)candidate->choice.plies;
    wire->chance = (uint32_t)candidate->chance;
    wire->n_line =
        view_cells(&wire->line, view->line, candidate->line.cells, candidate->line.count);
    wire->reason = view_reason(&view->reason, &candidate->reason);
    return wire;
}

WireAnalysis *view_advice(AdviceView *view, const Advice *advice)
{
    WireAnalysis *wire = view_analysis(&view->analysis, &advice->analysis);
    for (int i = 0; i < advice->count; i++)
        view->pointers[i] = view_candidate(&view->candidates[i], &advice->candidates[i]);
    wire->n_candidates = (size_t)advice->count;
    wire->candidates = view->pointers;
    wire->mistake = view_reason(&view->mistake, &advice->mistake);
    return wire;
}

Ttt__V1__Puzzle *view_puzzle(PuzzleView *view, const Puzzle *puzzle)
{
    const Board *board = &puzzle->board;
    ttt__v1__rules__init(&view->rules);
    view->rules.width = (uint32_t)board->rules.width;
    view->rules.height = (uint32_t)board->rules.height;
    view->rules.in_a_row = (uint32_t)board->rules.in_a_row;
    view->rules.exact = board->rules.exact;
    ttt__v1__replay__init(&view->position);
    view->position.rules = &view->rules;
    view->position.n_moves =
        view_cells(&view->position.moves, view->moves, board->moves, board->move_count);

    Ttt__V1__Puzzle *wire = &view->puzzle;
    ttt__v1__puzzle__init(wire);
    wire->position = &view->position;
    wire->win_in = (uint32_t)puzzle->win_in;
    wire->n_solutions = view_cells(&wire->solutions, view->solutions, puzzle->solutions.cells,
                                   puzzle->solutions.count);
    wire->solution = view_candidate(&view->solution, &puzzle->solution);
    return wire;
}

Ttt__V1__Judgement *view_judgement(JudgementView *view, const Judgement *judgement)
{
    Ttt__V1__Judgement *wire = &view->judgement;
    ttt__v1__judgement__init(wire);
    wire->grade = (Ttt__V1__Judgement__Grade)judgement->grade;
    wire->move = view_candidate(&view->move, &judgement->move);
    wire->next = judgement->has_next ? view_puzzle(&view->next, &judgement->next) : NULL;
    return wire;
}
