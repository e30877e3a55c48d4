#include "advice_messages.h"

_Static_assert((int)REASON_STOPS_FORK == TTT__V1__REASON__KIND__STOPS_FORK &&
                   (int)SUBJECT_REPLY == TTT__V1__REASON__SUBJECT__REPLY &&
                   (int)GRADE_WRONG == TTT__V1__JUDGEMENT__GRADE__WRONG,
               "the engine numbers these as the protocol does");

// Points a repeated field at `storage`, and returns its length.
static size_t build_cells(uint32_t **field, uint32_t *storage, const uint16_t *cells, int count)
{
    for (int i = 0; i < count; i++)
        storage[i] = cells[i];
    *field = storage;
    return (size_t)count;
}

static Ttt__V1__Reason *build_reason(ReasonBuffer *buffer, const Reason *reason)
{
    if (reason->kind == REASON_NONE)
        return NULL;
    Ttt__V1__Reason *wire = &buffer->reason;
    ttt__v1__reason__init(wire);
    wire->kind = (Ttt__V1__Reason__Kind)reason->kind;
    wire->subject = (Ttt__V1__Reason__Subject)reason->subject;
    wire->cell = (uint32_t)reason->cell;
    wire->n_marks =
        build_cells(&wire->marks, buffer->marks, reason->marks.cells, reason->marks.count);
    wire->n_threats =
        build_cells(&wire->threats, buffer->threats, reason->threats.cells, reason->threats.count);
    return wire;
}

static Ttt__V1__Candidate *build_candidate(CandidateBuffer *buffer, const Candidate *candidate)
{
    Ttt__V1__Candidate *wire = &buffer->candidate;
    ttt__v1__candidate__init(wire);
    wire->cell = (uint32_t)candidate->choice.cell;
    wire->verdict = (Ttt__V1__Analysis__Verdict)candidate->choice.verdict;
    wire->plies = (uint32_t)candidate->choice.plies;
    wire->chance = (uint32_t)candidate->chance;
    wire->n_line =
        build_cells(&wire->line, buffer->line, candidate->line.cells, candidate->line.count);
    wire->reason = build_reason(&buffer->reason, &candidate->reason);
    return wire;
}

WireAnalysis *build_advice(AdviceBuffer *buffer, const Advice *advice)
{
    WireAnalysis *wire = build_analysis(&buffer->analysis, &advice->analysis);
    for (int i = 0; i < advice->count; i++)
        buffer->pointers[i] = build_candidate(&buffer->candidates[i], &advice->candidates[i]);
    wire->n_candidates = (size_t)advice->count;
    wire->candidates = buffer->pointers;
    wire->mistake = build_reason(&buffer->mistake, &advice->mistake);
    return wire;
}

Ttt__V1__Puzzle *build_puzzle(PuzzleBuffer *buffer, const Puzzle *puzzle)
{
    const Board *board = &puzzle->board;
    ttt__v1__rules__init(&buffer->rules);
    buffer->rules.width = (uint32_t)board->rules.width;
    buffer->rules.height = (uint32_t)board->rules.height;
    buffer->rules.in_a_row = (uint32_t)board->rules.in_a_row;
    buffer->rules.exact = board->rules.exact;
    ttt__v1__replay__init(&buffer->position);
    buffer->position.rules = &buffer->rules;
    buffer->position.n_moves =
        build_cells(&buffer->position.moves, buffer->moves, board->moves, board->move_count);

    Ttt__V1__Puzzle *wire = &buffer->puzzle;
    ttt__v1__puzzle__init(wire);
    wire->position = &buffer->position;
    wire->win_in = (uint32_t)puzzle->win_in;
    wire->n_solutions = build_cells(&wire->solutions, buffer->solutions, puzzle->solutions.cells,
                                    puzzle->solutions.count);
    wire->solution = build_candidate(&buffer->solution, &puzzle->solution);
    return wire;
}

Ttt__V1__Judgement *build_judgement(JudgementBuffer *buffer, const Judgement *judgement)
{
    Ttt__V1__Judgement *wire = &buffer->judgement;
    ttt__v1__judgement__init(wire);
    wire->grade = (Ttt__V1__Judgement__Grade)judgement->grade;
    wire->move = build_candidate(&buffer->move, &judgement->move);
    wire->next = judgement->has_next ? build_puzzle(&buffer->next, &judgement->next) : NULL;
    return wire;
}
