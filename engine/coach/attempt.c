#include "attempt.h"

enum { TOLERANCE = 5 }; // points of chance by which a right move may trail the best

typedef struct {
    Searcher *searcher;
    const Puzzle *puzzle;
    Meter meter;
} Judge;

static void analyze_move(Judge *judge, int cell, Candidate *move)
{
    int share = WHOLE_BUDGET * ADVICE_MOVE_PERCENT / (WHOLE_BUDGET - judge->meter.end);
    candidate_evaluate(judge->searcher, &judge->puzzle->board, cell,
                       meter_next_budget(&judge->meter, share), move);
}

// Whether the puzzle came with a winning line that starts with `cell`.
static bool is_given_win(const Puzzle *puzzle, int cell)
{
    const CellList *line = &puzzle->solution.line;
    Reason reason;
    return line->count > 0 && line->cells[0] == cell &&
           reason_for_win(&puzzle->board, line, SUBJECT_MOVE, &reason) &&
           line->count < 2 * puzzle->win_in;
}

// The solver may know a shorter win than the proof search, by quiet moves.
static void evaluate_attack(Judge *judge, int cell, Candidate *move)
{
    const Puzzle *puzzle = judge->puzzle;
    Candidate win;
    puzzle_find_win(judge->searcher, &puzzle->board, cell, (Budget){0}, &win);
    bool wins = win.choice.verdict == VERDICT_WIN;
    if (is_given_win(puzzle, cell) && (!wins || win.choice.plies >= 2 * puzzle->win_in - 1)) {
        wins = true;
        win = (Candidate){
            {cell, VERDICT_WIN, 2 * puzzle->win_in - 1}, CHANCE_WON, .line = puzzle->solution.line};
    }
    if (wins && !searcher_can_solve(&puzzle->board)) {
        *move = win;
        return;
    }
    analyze_move(judge, cell, move);
    bool is_refuted = move->choice.verdict == VERDICT_DRAW || move->choice.verdict == VERDICT_LOSS;
    if (wins && !is_refuted && choice_rank(move->choice) < choice_rank(win.choice))
        *move = win;
}

// A listed solution gets the search that it has passed already, and no longer one.
static void evaluate_defence(Judge *judge, int cell, Candidate *move)
{
    puzzle_try_defence(judge->searcher, &judge->puzzle->board, cell, (Budget){0}, move);
    if (move->choice.verdict == VERDICT_UNKNOWN && !cell_list_has(&judge->puzzle->solutions, cell))
        analyze_move(judge, cell, move);
}

static Grade grade_for_win(const Puzzle *puzzle, Choice move)
{
    if (move.verdict != VERDICT_UNKNOWN)
        return move.verdict == VERDICT_WIN ? GRADE_RIGHT : GRADE_WRONG;
    return cell_list_has(&puzzle->solutions, move.cell) ? GRADE_RIGHT : GRADE_UNPROVED;
}

static void evaluate_best(Judge *judge, Candidate *best)
{
    const Puzzle *puzzle = judge->puzzle;
    int given = puzzle->solutions.count > 0 ? puzzle->solutions.cells[0] : NO_CELL;
    if (board_check_move(&puzzle->board, given) == MOVE_LEGAL) {
        analyze_move(judge, given, best);
        if (best->choice.verdict != VERDICT_LOSS)
            return;
    }
    Analysis analysis;
    searcher_analyze(judge->searcher, &puzzle->board,
                     meter_next_budget(&judge->meter, WHOLE_BUDGET), &analysis);
    *best = (Candidate){analysis.choices[0], .chance = analysis.chance};
}

static Grade grade_against_best(Judge *judge, const Candidate *move)
{
    Choice choice = move->choice;
    bool is_solution = cell_list_has(&judge->puzzle->solutions, choice.cell);
    if (choice.verdict == VERDICT_WIN || (choice.verdict == VERDICT_UNKNOWN && is_solution))
        return GRADE_RIGHT;
    if (choice.verdict == VERDICT_UNKNOWN && cell_list_has(&judge->puzzle->mistakes, choice.cell))
        return GRADE_UNPROVED;

    Candidate best;
    evaluate_best(judge, &best);
    // Where every move loses, the slowest loss and the given solutions still count as right.
    if (choice.verdict == VERDICT_LOSS && best.choice.verdict == VERDICT_LOSS)
        return is_solution || choice.plies >= best.choice.plies ? GRADE_RIGHT : GRADE_WRONG;
    if (choice.verdict == VERDICT_LOSS ||
        (choice.verdict == VERDICT_DRAW && best.choice.verdict == VERDICT_WIN))
        return GRADE_WRONG;
    bool is_close = best.choice.verdict != VERDICT_WIN && !chance_is_hopeless(move->chance) &&
                    move->chance + TOLERANCE >= best.chance;
    return is_solution || is_close ? GRADE_RIGHT : GRADE_UNPROVED;
}

static Grade grade_move(Judge *judge, int cell, Candidate *move)
{
    if (judge->puzzle->win_in > 0) {
        evaluate_attack(judge, cell, move);
        return grade_for_win(judge->puzzle, move->choice);
    }
    if (judge->puzzle->is_defence) {
        evaluate_defence(judge, cell, move);
        return move->choice.verdict == VERDICT_LOSS ? GRADE_WRONG : GRADE_RIGHT;
    }
    analyze_move(judge, cell, move);
    return grade_against_best(judge, move);
}

// What decides the game if the move loses, and else what the reply does.
static void explain_failure(Board board, Candidate *move)
{
    if (reason_for_loss(&board, &move->line, &move->reason) || move->line.count < 2)
        return;
    board_play(&board, move->choice.cell);
    reason_for_move(&board, move->line.cells[1], &move->reason);
    move->reason.subject = SUBJECT_REPLY;
}

// The puzzle that is left after the first two moves of a winning line.
static void continue_puzzle(const Puzzle *puzzle, const Candidate *move, Puzzle *next)
{
    *next = (Puzzle){.board = puzzle->board,
                     .set_up_count = puzzle->set_up_count,
                     .win_in = move->choice.plies / 2,
                     .solutions = {1, {move->line.cells[2]}}};
    board_play(&next->board, move->line.cells[0]);
    board_play(&next->board, move->line.cells[1]);
    CellList rest = {0};
    for (int i = 2; i < move->line.count; i++)
        cell_list_add(&rest, move->line.cells[i]);
    puzzle_set_win(next, &rest);
}

void attempt_judge(Searcher *searcher, const Puzzle *puzzle, int cell, Budget budget,
                   Judgement *judgement)
{
    Candidate *move = &judgement->move;
    judgement->grade = grade_move(&(Judge){searcher, puzzle, {.budget = budget}}, cell, move);
    if (judgement->grade == GRADE_RIGHT)
        reason_for_move(&puzzle->board, cell, &move->reason);
    else
        explain_failure(puzzle->board, move);
    judgement->has_next =
        puzzle->win_in > 0 && move->choice.verdict == VERDICT_WIN && move->line.count > 2;
    if (judgement->has_next)
        continue_puzzle(puzzle, move, &judgement->next);
}
