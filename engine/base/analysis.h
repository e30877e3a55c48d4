// The result of analysing a position: verdicts, estimates and a line. Plain values that own
// nothing. A ply is one move by one side.
#pragma once

#include "board.h"

// For the side that moves, with best play by both. Only a proof gives a verdict.
typedef enum { VERDICT_UNKNOWN, VERDICT_WIN, VERDICT_DRAW, VERDICT_LOSS } Verdict;

// A chance is the percentage of the points that the side to move can expect, a draw counting half.
// An estimate is never quite CHANCE_LOST or CHANCE_WON.
enum { CHANCE_LOST = 0, CHANCE_EVEN = 50, CHANCE_WON = 100, NO_CHANCE_KNOWN = -1 };

// A move, and what is proved about it.
typedef struct {
    int cell;
    Verdict verdict;
    int plies; // of a win or loss: an upper bound on the moves left, this one included
} Choice;

typedef struct {
    Verdict verdict;
    int count;
    Choice choices[BOARD_MAX_CELLS]; // best first

    // Estimates, except where there is a verdict.
    int chance;
    int16_t chances[BOARD_MAX_CELLS]; // by the cell of a choice; may be NO_CHANCE_KNOWN
    CellList line;                    // the first choice and what follows; to the end if decided
} Analysis;

// A move that was played, and what the analysis of the position after it said, for the other side.
typedef struct {
    int played;
    Verdict verdict;
    int plies; // of its first choice
    int chance;
    CellList line;
} Sequel;

// Higher is better: quick wins, slow wins, draws, unproved moves, slow losses, quick losses.
int choice_rank(Choice choice);

// A win's length in the winner's own moves.
static inline int choice_win_in(Choice win)
{
    return (win.plies + 1) / 2;
}

// One step of minimax: the value of `cell` if `answer` is the best reply to it.
Choice choice_given_answer(int cell, Choice answer);

// NO_CHANCE_KNOWN for VERDICT_UNKNOWN.
int verdict_chance(Verdict verdict);

// Inserts `choice` behind those that are at least as good, with the chance that its verdict gives.
void analysis_add(Analysis *analysis, Choice choice);

typedef enum {
    PROOF_ANY,      // whichever win is found first
    PROOF_BY_FOURS, // a win by continuous fours (VCF)
    PROOF_SHORTEST, // the shortest win by forcing moves, against the longest defence
} ProofKind;

enum { PROOF_MAX_MOVES = 30 }; // of the attacker, in a shortest win

// Asks for a win of the side to move.
typedef struct {
    ProofKind kind;
    int first;       // the move that it must start with, forcing or not; or NO_CELL
    int max_moves;   // of the winner, or 0 for as many as can be searched
    bool wants_line; // which takes a few nodes that are not the budget's
} ProofRequest;

#define ANY_WIN ((ProofRequest){.kind = PROOF_ANY, .first = NO_CELL})

typedef struct {
    Choice choice; // a win, or VERDICT_UNKNOWN
    CellList line;
    uint64_t nodes;
} Proof;
