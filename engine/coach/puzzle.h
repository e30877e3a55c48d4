// A position in which the side to move must find a win, or one of the few moves that do not lose.
// Plain values that own nothing.
#pragma once

#include "advice.h"

enum { PUZZLE_MAX_SOLUTIONS = 3, PUZZLE_MAX_DIFFICULTY = 14, PUZZLE_MAX_AVOIDED = 512 };

// The steps of the 3x3 course, numbered as in tictactoe.proto. Each is also a difficulty.
typedef enum {
    LESSON_NONE,
    LESSON_COMPLETE_LINE,
    LESSON_BLOCK_LINE,
    LESSON_MAKE_FORK,
    LESSON_STOP_FORK,
    LESSON_FIRST_MOVE,
} Lesson;

// With neither `win_in` nor `is_defence`, the task is a move about as good as the best.
typedef struct {
    Board board;
    int set_up_count; // of the board's moves; only passed on
    int win_in;       // moves of the side to move, the last included
    bool is_defence;
    CellList solutions; // first moves that are known to be right
    CellList mistakes;  // and some that are known to be poor
    Candidate solution; // the first of `solutions`, played out
    Reason idea;        // what to look for, or what the opponent threatens
    int difficulty;     // from 1; 0 if it has not been graded
    Lesson lesson;
} Puzzle;

typedef struct {
    Board board; // empty, unless it is the position to pose
    int set_up_count;
    int win_in; // 0: choose by `rating`, which rating.h explains
    int rating;
    int avoided_count;
    uint32_t avoided[PUZZLE_MAX_AVOIDED]; // keys, oldest first
    bool is_posed;                        // `board` is the puzzle, so no position is searched for
    bool wants_defence;                   // and no other kind
    bool is_seeded;                       // by the asker, who expects that seed's puzzle
    uint64_t seed;
} PuzzleRequest;

// The same for the rotations and reflections of a position. Players store keys, so it never
// changes.
uint32_t puzzle_key(const Board *board);

// 0 if the request does not avoid that position, and otherwise the higher the later it was seen.
int puzzle_recency(const PuzzleRequest *request, const Board *board);

// Whether the opponent threatens to win at once, which leaves the side to move no choice.
bool puzzle_is_forced(const Board *board);

// Whether the solutions are so many that a guess would do.
bool puzzle_is_guessable(const Puzzle *puzzle);

// The win of the side to move that starts with `first`, or with any move for NO_CELL, as short as
// can be found; or VERDICT_UNKNOWN. The maker and the judge share this search, so that they agree.
// It has its own limit, and takes only the budget's callback. Returns the nodes that it spent.
uint64_t puzzle_find_win(Searcher *searcher, const Board *board, int first, Budget budget,
                         Candidate *win);

// The same for a defence: its refutation, or else its worth by a short analysis.
uint64_t puzzle_try_defence(Searcher *searcher, const Board *board, int cell, Budget budget,
                            Candidate *move);

// Makes `cell`, which is among the solutions, the first of them.
void puzzle_put_first(Puzzle *puzzle, int cell);

// Fills in the `solution` and the `idea`, for the `line` of a win by the first of the solutions.
void puzzle_set_win(Puzzle *puzzle, const CellList *line);
