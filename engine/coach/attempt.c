#include "attempt.h"

enum {
    JUDGE_NODES = 100000, // well above what puzzle.c allows for a proof
    TOLERANCE = 5,        // points of chance by which a right move may trail the best
    HALF = 50,
};

static bool find_mate(Searcher *searcher, const Board *board, int cell, Candidate *move)
{
    Proof proof;
    searcher_prove(searcher, board, (ProofRequest){PROOF_SHORTEST, cell, .wants_line = true},
                   (Budget){.nodes = JUDGE_NODES}, &proof);
    if (proof.choice.verdict != VERDICT_WIN)
        return false;
    *move = (Candidate){proof.choice, CHANCE_WON, .line = proof.line};
    return true;
}

// The solver may know a shorter win than the mate search, by quiet moves.
static void evaluate_move(Searcher *searcher, const Board *board, int cell, Budget budget,
                          Candidate *move)
{
    if (candidate_if_final(board, cell, move))
        return;
    Board after = *board;
    board_play(&after, cell);
    bool wins = find_mate(searcher, board, cell, move);
    Analysis reply;
    if (wins && !searcher_solve(searcher, &after, (Budget){0}, &reply))
        return;
    searcher_analyze(searcher, &after, budget, &reply);
    if (!wins || (reply.verdict == VERDICT_LOSS && reply.choices[0].plies + 1 < move->choice.plies))
        candidate_from_reply(cell, &reply, move);
}

static Grade grade_for_win(const Puzzle *puzzle, Choice move)
{
    if (move.verdict != VERDICT_UNKNOWN)
        return move.verdict == VERDICT_WIN ? GRADE_RIGHT : GRADE_WRONG;
    return cell_list_has(&puzzle->solutions, move.cell) ? GRADE_RIGHT : GRADE_UNPROVED;
}

static Grade grade_against_best(Searcher *searcher, const Puzzle *puzzle, const Candidate *move,
                                Budget budget)
{
    Choice choice = move->choice;
    if (choice.verdict == VERDICT_WIN)
        return GRADE_RIGHT;
    bool is_solution = cell_list_has(&puzzle->solutions, choice.cell);
    if (choice.verdict == VERDICT_UNKNOWN && is_solution)
        return GRADE_RIGHT;
    if (choice.verdict == VERDICT_UNKNOWN && cell_list_has(&puzzle->mistakes, choice.cell))
        return GRADE_UNPROVED;

    Analysis best;
    searcher_analyze(searcher, &puzzle->board, budget, &best);
    // Where every move loses, the slowest loss and the given solutions still count as right.
    if (choice.verdict == VERDICT_LOSS && best.verdict == VERDICT_LOSS)
        return is_solution || choice.plies >= best.choices[0].plies ? GRADE_RIGHT : GRADE_WRONG;
    if (choice.verdict == VERDICT_LOSS ||
        (choice.verdict == VERDICT_DRAW && best.verdict == VERDICT_WIN))
        return GRADE_WRONG;
    bool is_close = best.verdict != VERDICT_WIN && move->chance + TOLERANCE >= best.chance;
    return is_solution || is_close ? GRADE_RIGHT : GRADE_UNPROVED;
}

// The puzzle that is left after the first two moves of a winning line.
static void continue_puzzle(const Board *board, const Candidate *move, Puzzle *next)
{
    const CellList *line = &move->line;
    int cell = line->cells[2];
    *next =
        (Puzzle){.board = *board,
                 .win_in = move->choice.plies / 2,
                 .solutions = {1, {(uint16_t)cell}},
                 .solution = {{cell, VERDICT_WIN, move->choice.plies - 2}, .chance = CHANCE_WON}};
    board_play(&next->board, line->cells[0]);
    board_play(&next->board, line->cells[1]);
    for (int i = 2; i < line->count; i++)
        cell_list_add(&next->solution.line, line->cells[i]);
    reason_for_move(&next->board, cell, &next->solution.reason);
}

void attempt_judge(Searcher *searcher, const Puzzle *puzzle, int cell, Budget budget,
                   Judgement *judgement)
{
    const Board *board = &puzzle->board;
    Candidate *move = &judgement->move;
    Meter meter = {.budget = budget};
    evaluate_move(searcher, board, cell, meter_next_budget(&meter, HALF), move);
    judgement->grade =
        puzzle->win_in > 0
            ? grade_for_win(puzzle, move->choice)
            : grade_against_best(searcher, puzzle, move, meter_next_budget(&meter, WHOLE_BUDGET));

    if (judgement->grade == GRADE_RIGHT)
        reason_for_move(board, cell, &move->reason);
    else
        reason_for_reply(board, cell, move->line.count > 1 ? move->line.cells[1] : NO_CELL,
                         &move->reason);
    judgement->has_next =
        puzzle->win_in > 0 && move->choice.verdict == VERDICT_WIN && move->line.count > 2;
    if (judgement->has_next)
        continue_puzzle(board, move, &judgement->next);
}
