// Puzzles from self-play: positions with a proved win of a given length, no shorter win known, and
// few first moves that win. The search counts nodes, so a seed always gives the same puzzle.
// Plain values that own nothing.
#pragma once

#include "advice.h"

enum { PUZZLE_MAX_SOLUTIONS = 3 };

typedef struct {
    Board board;
    int win_in;         // moves of the side to move, the last included; 0 if no win is known
    CellList solutions; // first moves that are known to be right
    CellList mistakes;  // and some that are known to be poor
    Candidate solution; // the first of `solutions`, played out
} Puzzle;

// Set the first three fields, and zero the rest.
typedef struct {
    Rules rules;
    int win_in; // at least 1
    uint64_t seed;

    int games;
    int draws;
    uint64_t nodes;
    Board board; // of the game in progress
    Random random;
} PuzzleSearch;

typedef enum { PUZZLE_PENDING, PUZZLE_FOUND, PUZZLE_NONE } PuzzleStatus;

// Searches for some tens of milliseconds at most, so that other work can run in between. Call it
// again while the status is PUZZLE_PENDING, with any Searcher. PUZZLE_NONE means that the search
// gave up: this board has no such puzzle, or very few.
// Every first move that was proved to win is among the solutions, and wins in just `win_in`.
PuzzleStatus puzzle_search_step(Searcher *searcher, PuzzleSearch *progress, Puzzle *puzzle);
