// Turns a position of a board other than 3x3 into a puzzle: finds its solutions, and grades it.
// Every search has a node limit, so the results repeat.
#pragma once

#include "puzzle.h"

// Counts the work of many small searches. It borrows the Searcher.
typedef struct {
    Searcher *searcher;
    Budget budget; // its nodes are only for problem_pose
    uint64_t nodes;
} Checker;

// The puzzles that will do. A position that cannot be one is given up early.
typedef struct {
    int win_in; // or 0 for any
    int easiest;
    int hardest;
} Range;

// A position that may become a puzzle. Its difficulty is only an estimate.
typedef struct {
    Puzzle puzzle;
    int depth;
    CellList answers; // the panel's
} Draft;

// A win for the side to move, with its line, unless it is far too deep for `range`.
bool problem_find_win(Checker *checker, const Board *board, Range range, Proof *win);

// Quick tests, which return whether the position may make a puzzle in `range`.
bool problem_draft_win(Checker *checker, const Board *board, Range range, Draft *draft);
bool problem_draft_defence(Checker *checker, const Board *board, Range range, Draft *draft);

// Completes the draft's puzzle. Returns false unless it is in `range`, has few solutions, and has
// no other move that seems about to be one.
bool problem_confirm(Checker *checker, Range range, Draft *draft);

// Poses a position, however many solutions it has: as a win, as a defence, or else as a search for
// the best move. Returns false if it is lost.
bool problem_pose(Checker *checker, const Board *board, Puzzle *puzzle);
