// A run of puzzles: those that the daemon makes, the problems of a file, or the player's mistakes
// in a reviewed round. The daemon chooses, judges and rates them.
//
//   WAITING -> POSED <-> JUDGING -> SOLVED or FAILED, and from any of these to SOLUTION
//
// The next puzzle leads back to WAITING, and from there to ENDED if there is none.
#pragma once

#include "options.h"
#include "records/puzzle_progress.h"
#include "study/review.h"

// The steps of the course on 3x3.
enum { NO_LESSON, LAST_LESSON = TTT__V1__PUZZLE__LESSON__FIRST_MOVE };

// These two are as in tictactoe.proto, and have been checked like a Snapshot.
typedef struct {
    Rules rules;
    CellList moves; // fewer than the board has cells
    int set_up_count;
    int win_in;
    bool defend;
    CellList solutions;
    CellList mistakes;
    CellList forbidden;
    Candidate solution;
    Reason idea;

    int difficulty;
    int lesson;
    uint32_t key;
    int rating; // for which it was asked, or 0
    int rating_if_solved;
    int rating_if_failed;
    bool finishes_course;

    int number;     // in the run or the file, or of the round's move
    bool is_repeat; // the player has missed it before
} Puzzle;

typedef enum { GRADE_UNPROVED, GRADE_RIGHT, GRADE_WRONG } Grade;

typedef enum {
    PUZZLE_WAITING,
    PUZZLE_POSED,
    PUZZLE_JUDGING,
    PUZZLE_SOLVED,
    PUZZLE_FAILED,
    PUZZLE_SOLUTION,
    PUZZLE_ENDED,
} PuzzleStage;

// Only the first outcome of a puzzle counts.
typedef enum { OUTCOME_NONE, OUTCOME_SOLVED, OUTCOME_HELPED, OUTCOME_FAILED } PuzzleOutcome;

typedef enum { HINT_NONE, HINT_IDEA, HINT_CELL } PuzzleHint;

typedef struct {
    PuzzleStage stage;
    Rules rules; // of the board that is shown
    int scored_count;
    int solved_count;
    bool has_news;   // its stage has changed since puzzles_advance
    Phrase notice;   // for the caller to tell and clear, such as that a problem is skipped
    Phrase ending;   // why there is no next puzzle
    bool has_failed; // and that is an error

    // Where the puzzles come from: the review, or else the file, or else the daemon. It borrows the
    // first two.
    const Review *review;
    const Options *options;
    bool is_from_file;
    Record problem; // the next of the file
    bool is_problem_used;
    int next_number;
    uint64_t seed; // of the next puzzle; 0 is random
    PuzzleProgress progress;
    bool keeps_progress; // otherwise it lasts only for this run
    bool has_next;
    Puzzle next; // made while the player looks at the last

    // The puzzle on the board.
    Puzzle posed;
    Puzzle puzzle; // as it stands after the right moves so far
    PuzzleOutcome outcome;
    int last_lesson;    // that was begun
    bool begins_lesson; // it is the first of that one
    bool is_helped;
    PuzzleHint hint; // for the present move
    bool goes_on;    // the last move was right, and `puzzle` is the position after the defence
    int attempt;
    Grade grade;      // of `attempt`
    Candidate judged; // its value, line and reason
} Puzzles;

void puzzles_begin(Puzzles *puzzles, Rules rules, const Options *options);
void puzzles_begin_from_file(Puzzles *puzzles, const Options *options);
void puzzles_begin_from_review(Puzzles *puzzles, const Review *review);

// Poses the next puzzle, if one is awaited and is there by now. Returns whether it has newly
// come to the player to act.
bool puzzles_advance(Puzzles *puzzles);

// What the player does. The first two return why not, or NULL; the others need no objection.
const char *puzzles_objection(const Puzzles *puzzles, bool is_move); // a hint counts as a move
const char *puzzles_play(Puzzles *puzzles, int cell);
void puzzles_hint(Puzzles *puzzles);
void puzzles_retry(Puzzles *puzzles);
void puzzles_show_solution(Puzzles *puzzles);
void puzzles_skip(Puzzles *puzzles);

// The daemon is asked to judge the attempt, or else for the next puzzle. The reader returns false
// for an answer that makes no sense.
bool puzzles_need_next(const Puzzles *puzzles);
void puzzles_ask(const Puzzles *puzzles, Search *search);
bool puzzles_read(Puzzles *puzzles, const WireResponse *response);
void puzzles_handle_refusal(Puzzles *puzzles, const Reply *reply);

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

static inline bool puzzles_have_finished_course(const Puzzles *puzzles)
{
    return puzzles_are_between(puzzles) && puzzles->outcome == OUTCOME_SOLVED &&
           puzzles->posed.finishes_course;
}

// The moves to show after the puzzle's own: the attempt and any reply, or the solution's first.
CellList puzzles_line(const Puzzles *puzzles);

// The reason whose cells are lit, or NULL. It borrows the puzzles.
const Reason *puzzles_reason(const Puzzles *puzzles);
