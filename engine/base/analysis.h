// What a position and its moves are worth. Plain values that own nothing.
// A ply is one move by one side.
#pragma once

#include "board.h"

// For the side that moves, with best play by both. Only a proof gives a verdict.
typedef enum { VERDICT_UNKNOWN, VERDICT_WIN, VERDICT_DRAW, VERDICT_LOSS } Verdict;

// A move, and what is proved about it.
typedef struct {
    int cell;
    Verdict verdict;
    int plies; // of a win or loss: the round ends within so many moves, this one counted
} Choice;

typedef struct {
    Verdict verdict;
    int count;
    Choice choices[BOARD_MAX_CELLS]; // best first
} Analysis;

// Higher is better: quick wins, slow wins, draws, open questions, slow losses, quick losses.
int choice_rank(Choice choice);

// Inserts `choice` behind those that are at least as good.
void analysis_add(Analysis *analysis, Choice choice);
