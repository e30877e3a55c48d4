// Judges a player's move in a puzzle, and answers it. The puzzle may be one of maker.h's, or a
// position from a real round in which the player went wrong. Plain values that own nothing.
#pragma once

#include "puzzle.h"

// The protocol uses the same numbers.
typedef enum {
    GRADE_UNPROVED, // not shown to be right, and not proved wrong either
    GRADE_RIGHT,
    GRADE_WRONG,
} Grade;

typedef struct {
    Grade grade;
    // Its line goes on with the longest defence or the refutation. Its reason is the move's own if
    // it is right, and otherwise the reply's, so it never gives the solution away.
    Candidate move;
    bool has_next; // the move is right, and the win is still to be played out
    Puzzle next;   // the position after the defence
} Judgement;

// Where the puzzle has a `win_in`, a move is right if it is proved to win, however slowly. In a
// defence it is right unless it is proved to lose, and otherwise if it seems about as good as the
// best. The puzzle's solutions, their line and its mistakes are believed unless a proof says
// otherwise. `cell` must be legal.
//
// The search for a forced win has a node limit of its own, so that a small budget cannot fail a
// solution or pass a blunder. With a review's budget, a move is worth what that review said.
void attempt_judge(Searcher *searcher, const Puzzle *puzzle, int cell, Budget budget,
                   Judgement *judgement);
