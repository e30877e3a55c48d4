#include "advice_messages.h"

#include "messages.h"
#include "rating.h"

#include <string.h>

_Static_assert((int)VERDICT_LOSS == TTT__V1__ANALYSIS__VERDICT__LOSS &&
                   (int)REASON_STAYS_CLOSE == TTT__V1__REASON__KIND__STAYS_CLOSE &&
                   (int)SUBJECT_STANDING == TTT__V1__REASON__SUBJECT__STANDING &&
                   (int)MARKER_MAY_HOLD == TTT__V1__ANALYSIS__MARKER__MAY_HOLD &&
                   (int)MISTAKE_FORBIDDEN == TTT__V1__REVIEW__MISTAKE__KIND__FORBIDDEN &&
                   (int)LESSON_FIRST_MOVE == TTT__V1__PUZZLE__LESSON__FIRST_MOVE &&
                   (int)GRADE_WRONG == TTT__V1__JUDGEMENT__GRADE__WRONG,
               "the engine numbers these as the protocol does");

Ttt__V1__Reason *build_reason(ReasonBuffer *buffer, const Reason *reason)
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
    wire->n_lead_up =
        build_cells(&wire->lead_up, buffer->lead_up, reason->lead_up.cells, reason->lead_up.count);
    wire->by_fours = reason->is_by_fours;
    wire->open_four = reason->is_open_four;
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

static WireChoice *build_choice(WireChoice *wire, const Advice *advice, Choice choice)
{
    ttt__v1__analysis__choice__init(wire);
    wire->cell = (uint32_t)choice.cell;
    wire->verdict = (Ttt__V1__Analysis__Verdict)choice.verdict;
    wire->plies = (uint32_t)choice.plies;
    int chance = advice->analysis.chances[choice.cell];
    if (choice.verdict == VERDICT_UNKNOWN && chance != NO_CHANCE_KNOWN)
        wire->chance = (uint32_t)chance;
    wire->marker = (Ttt__V1__Analysis__Marker)advice->markers[choice.cell];
    return wire;
}

static Ttt__V1__Analyze__Sequel *build_sequel(ReviewBuffer *buffer, const WireAnalysis *analysis,
                                              const Review *review)
{
    Ttt__V1__Analyze__Sequel *wire = &buffer->sequel;
    ttt__v1__analyze__sequel__init(wire);
    wire->verdict = analysis->verdict;
    wire->plies = analysis->choices[0]->plies;
    wire->chance = analysis->chance;
    wire->n_line = analysis->n_line;
    wire->line = analysis->line;
    wire->notes.len = (size_t)(review->move_count - review->first_ply) * sizeof(MoveNote);
    wire->notes.data = memcpy(buffer->notes, review->notes + review->first_ply, wire->notes.len);
    return wire;
}

static Ttt__V1__Review *build_review(ReviewBuffer *buffer, const WireAnalysis *analysis,
                                     const Review *review)
{
    Mistakes mistakes;
    review_pick_mistakes(review, &mistakes);
    Ttt__V1__Review *wire = &buffer->review;
    ttt__v1__review__init(wire);
    wire->sequel = build_sequel(buffer, analysis, review);
    wire->mistakes = buffer->pointers;
    for (int ply = 0; ply < review->move_count; ply++) {
        if (mistakes.at[ply] == MISTAKE_NONE)
            continue;
        Ttt__V1__Review__Mistake *mistake = &buffer->mistakes[wire->n_mistakes];
        ttt__v1__review__mistake__init(mistake);
        mistake->ply = (uint32_t)ply;
        mistake->kind = (Ttt__V1__Review__Mistake__Kind)mistakes.at[ply];
        buffer->pointers[wire->n_mistakes++] = mistake;
    }
    wire->decisive = (uint32_t)mistakes.decisive;
    wire->all_proved = mistakes.is_proved;
    return wire;
}

WireAnalysis *build_advice(AdviceBuffer *buffer, const Board *board, const Advice *advice,
                           const Review *review)
{
    const Analysis *analysis = &advice->analysis;
    WireAnalysis *wire = &buffer->analysis;
    ttt__v1__analysis__init(wire);
    wire->verdict = (Ttt__V1__Analysis__Verdict)analysis->verdict;
    for (int i = 0; i < analysis->count; i++)
        buffer->choice_pointers[i] =
            build_choice(&buffer->choices[i], advice, analysis->choices[i]);
    wire->n_choices = (size_t)analysis->count;
    wire->choices = buffer->choice_pointers;
    wire->chance = (uint32_t)analysis->chance;
    wire->n_line =
        build_cells(&wire->line, buffer->line, analysis->line.cells, analysis->line.count);

    for (int i = 0; i < advice->count; i++)
        buffer->pointers[i] = build_candidate(&buffer->candidates[i], &advice->candidates[i]);
    wire->n_candidates = (size_t)advice->count;
    wire->candidates = buffer->pointers;
    wire->mistake = build_reason(&buffer->mistake, &advice->played.reason);
    wire->threat = build_reason(&buffer->threat, &advice->threat);
    wire->n_forbidden = build_forbidden(&wire->forbidden, buffer->forbidden, board);
    wire->review = review ? build_review(&buffer->review, wire, review) : NULL;
    return wire;
}

static Ttt__V1__Puzzle *build_puzzle(PuzzleBuffer *buffer, const Puzzle *puzzle)
{
    const Board *board = &puzzle->board;
    ttt__v1__replay__init(&buffer->position);
    buffer->position.rules = build_rules(&buffer->rules, board->rules);
    buffer->position.n_moves =
        build_cells(&buffer->position.moves, buffer->moves, board->moves, board->move_count);
    buffer->position.set_up_count = (uint32_t)puzzle->set_up_count;

    Ttt__V1__Puzzle *wire = &buffer->puzzle;
    ttt__v1__puzzle__init(wire);
    wire->position = &buffer->position;
    wire->win_in = (uint32_t)puzzle->win_in;
    wire->n_solutions = build_cells(&wire->solutions, buffer->solutions, puzzle->solutions.cells,
                                    puzzle->solutions.count);
    wire->solution = build_candidate(&buffer->solution, &puzzle->solution);
    wire->defend = puzzle->is_defence;
    wire->n_forbidden = build_forbidden(&wire->forbidden, buffer->forbidden, board);
    wire->idea = build_reason(&buffer->idea, &puzzle->idea);
    return wire;
}

Ttt__V1__Puzzle *build_new_puzzle(PuzzleBuffer *buffer, const Puzzle *puzzle, int rating)
{
    Ttt__V1__Puzzle *wire = build_puzzle(buffer, puzzle);
    wire->difficulty = (uint32_t)puzzle->difficulty;
    wire->lesson = (Ttt__V1__Puzzle__Lesson)puzzle->lesson;
    wire->key = puzzle_key(&puzzle->board);
    if (rating > 0) {
        wire->rating_if_solved = (uint32_t)rating_after(rating, puzzle, true);
        wire->rating_if_failed = (uint32_t)rating_after(rating, puzzle, false);
        wire->finishes_course = rating_finishes_course(rating, puzzle);
    }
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
