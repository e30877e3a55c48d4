// A run of puzzles: those that the daemon makes, or the player's mistakes in a reviewed round. The
// daemon judges every move.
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
    PUZZLE_WAITING,
    PUZZLE_POSED,
    PUZZLE_JUDGING,
    PUZZLE_SOLVED,
    PUZZLE_FAILED,
    PUZZLE_SOLUTION,
    PUZZLE_ENDED,
} PuzzleStage;

typedef struct {
    PuzzleStage stage;
    Rules rules;
    int posed_count;
    int solved_count; // at the first attempt
    Phrase ending;    // why there is no next puzzle
    bool has_news;    // its stage has changed since puzzles_advance
    bool is_refused;  // and that is the daemon's refusal

    // Where the puzzles come from.
    const Review *review; // borrowed; NULL if the daemon makes them
    int next_ply;         // of the review: the first that may still be posed
    int win_in;           // of the next puzzle to make
    int shortest;         // that `win_in` may become
    int longest;
    uint64_t seed; // of the next puzzle; 0 is random
    bool has_next;
    Puzzle next; // the next, made while the player looks at the last

    // The puzzle on the board.
    Puzzle puzzle;  // as it stands after the right moves so far
    bool is_scored; // it has been solved or failed once
    bool goes_on;   // the last move was right, and `puzzle` is the position after the defence
    int attempt;
    Judgement judgement; // of `attempt`
} Puzzles;

// A `win_in` of 0 lets the puzzles grow and shrink.
void puzzles_begin(Puzzles *puzzles, Rules rules, int win_in, uint64_t seed);
void puzzles_begin_from_review(Puzzles *puzzles, const Review *review);

// Poses the next puzzle, if one is awaited and is there by now. Returns whether it has newly
// come to the player to act.
bool puzzles_advance(Puzzles *puzzles);

// What the player does. Each returns why it cannot be done now, or NULL.
const char *puzzles_play(Puzzles *puzzles, int cell);
const char *puzzles_retry(Puzzles *puzzles);
const char *puzzles_show_solution(Puzzles *puzzles);
const char *puzzles_skip(Puzzles *puzzles);

// The daemon is asked to judge the attempt, or else for the next puzzle. The reader returns false
// for an answer that makes no sense.
bool puzzles_need_next(const Puzzles *puzzles);
void puzzles_ask(const Puzzles *puzzles, Search *search);
bool puzzles_read(Puzzles *puzzles, const WireResponse *response);
void puzzles_handle_refusal(Puzzles *puzzles, const char *reason);

// What the reader does with an answer.
void puzzles_handle_puzzle(Puzzles *puzzles, const Puzzle *puzzle); // NULL: it found none
void puzzles_handle_judgement(Puzzles *puzzles, const Judgement *judgement);

static inline bool puzzles_are_waiting(const Puzzles *puzzles)
{
    return puzzles->stage == PUZZLE_WAITING || puzzles->stage == PUZZLE_JUDGING;
}

static inline bool puzzles_have_one(const Puzzles *puzzles)
{
    return puzzles->stage >= PUZZLE_POSED && puzzles->stage <= PUZZLE_SOLUTION;
}

// The last is done with, and the player has yet to ask for the next.
static inline bool puzzles_are_between(const Puzzles *puzzles)
{
    return puzzles->stage == PUZZLE_SOLVED || puzzles->stage == PUZZLE_SOLUTION;
}

// The moves to show after the puzzle's own: the attempt and any reply, or the solution's first.
CellList puzzles_line(const Puzzles *puzzles);

// The reason whose cells are lit, or NULL. It borrows the puzzles.
const Reason *puzzles_reason(const Puzzles *puzzles);
