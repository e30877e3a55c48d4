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

// The line of a win for the side to move, if there is one that is not much too hard for `range`.
bool problem_find_win(Checker *checker, const Board *board, Range range, CellList *line);

// Each fills in the puzzle for its `board`, and returns false if that makes none in `range`. A
// puzzle has few solutions, and no other move that seems about to be one.
bool problem_make_win(Checker *checker, Range range, Puzzle *puzzle);
bool problem_make_defence(Checker *checker, Range range, Puzzle *puzzle);

// Fills in the puzzle for its `board`, however many solutions it has: as a win, as a defence, or
// else as a search for the best move. Returns false if the position is lost.
bool problem_pose(Checker *checker, Puzzle *puzzle);
