// A run of puzzles: those that the daemon makes, or the player's mistakes in a reviewed round. The
// daemon judges every move. A plain value; a zeroed one is off.
//
//   WAITING -> POSED <-> JUDGING -> SOLVED or FAILED, and from any of these to SOLUTION
//
// The next puzzle leads back to WAITING, and from there to ENDED if there is none.
#pragma once

#include "study/review.h"
#include "text/phrase.h"

// These three are as in tictactoe.proto, and have been checked like a Snapshot.
typedef struct {
    CellList moves; // fewer than the board has cells
    int win_in;     // 0: find a move that is about as good as the best
    CellList solutions;
    CellList mistakes;
    Candidate solution;
} Puzzle;

typedef enum { GRADE_UNPROVED, GRADE_RIGHT, GRADE_WRONG } Grade;

typedef struct {
    Grade grade;
    Candidate move;
    bool has_next;
    Puzzle next;
} Judgement;

typedef enum {
    PRACTICE_OFF,
    PRACTICE_WAITING,
    PRACTICE_POSED,
    PRACTICE_JUDGING,
    PRACTICE_SOLVED,
    PRACTICE_FAILED,
    PRACTICE_SOLUTION,
    PRACTICE_ENDED,
} PracticeStage;

typedef struct {
    PracticeStage stage;
    Rules rules;
    int posed_count;
    int solved_count; // at the first attempt
    Phrase ending;    // why there is no next puzzle
    bool is_refused;  // and that is the daemon's refusal

    // Where the puzzles come from.
    bool is_from_review;
    int next_ply; // of the review: the first that may still be posed
    int win_in;   // of the next puzzle to make
    int shortest; // that `win_in` may become
    int longest;
    uint64_t seed; // of the next puzzle; 0 is random
    bool has_spare;
    Puzzle spare; // the next, made while the player looks at the last

    // The puzzle on the board.
    Puzzle puzzle;  // as it stands after the right moves so far
    bool is_scored; // it has been solved or failed once
    bool goes_on;   // the last move was right, and `puzzle` is the position after the defence
    int attempt;
    Judgement judgement; // of `attempt`
} Practice;

// A `win_in` of 0 lets the puzzles grow and shrink.
void practice_begin(Practice *practice, Rules rules, int win_in, uint64_t seed);
void practice_begin_from_review(Practice *practice, Rules rules);

// Poses the next puzzle, if one is awaited and is there by now. Returns whether the stage changed.
bool practice_advance(Practice *practice, const Snapshot *game, const Review *review);

// What the player does. Each returns why it cannot be done now, or NULL.
const char *practice_play(Practice *practice, int cell);
const char *practice_retry(Practice *practice);
const char *practice_show_solution(Practice *practice);
const char *practice_skip(Practice *practice);

// What the daemon is asked, and answers.
bool practice_needs_puzzle(const Practice *practice);
void practice_take_puzzle(Practice *practice, const Puzzle *puzzle); // NULL: it found none
void practice_take_judgement(Practice *practice, const Judgement *judgement);
void practice_take_refusal(Practice *practice, const char *reason);

static inline bool practice_is_waiting(const Practice *practice)
{
    return practice->stage == PRACTICE_WAITING || practice->stage == PRACTICE_JUDGING;
}

static inline bool practice_has_puzzle(const Practice *practice)
{
    return practice->stage >= PRACTICE_POSED && practice->stage <= PRACTICE_SOLUTION;
}

// The moves to show after the puzzle's own: the attempt, its refutation, or the solution.
CellList practice_line(const Practice *practice);

// The reason whose cells are lit, or NULL. It borrows the practice.
const Reason *practice_reason(const Practice *practice);

// The wording that both modes share.
Phrase words_puzzle_number(const Practice *practice);  // "Puzzle 4", "Move 12 of the round"
Phrase words_puzzle_task(const Practice *practice);    // "X to play and win in 3"
Phrase words_puzzle_outcome(const Practice *practice); // of the last move, or the solution
Phrase words_puzzle_score(const Practice *practice);   // "Solved at the first try: 3 of 4"
