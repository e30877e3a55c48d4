// The levels that search, analysis, and the single searches that the coach builds on. A Searcher
// owns a fixed amount of memory, and serves one thread. Every board must be unfinished. With a
// limit on its nodes, a result never depends on earlier searches. Only searches without one reuse
// the transposition table, and proofs never do.
#pragma once

#include "analysis.h"
#include "budget.h"
#include "opponent.h"

typedef struct Searcher Searcher;

Searcher *searcher_new(void); // NULL when out of memory
void searcher_free(Searcher *searcher);

// Any budget, however small, gives a legal move and a choice.
// A level below master has a bound of its own on the nodes, and needs no other.
int searcher_move(Searcher *searcher, const Board *board, Level level, Random random,
                  Budget budget);

// Lists every legal move.
void searcher_analyze(Searcher *searcher, const Board *board, Budget budget, Analysis *analysis);

// The same, for a position of a round that went on. The `sequel`, if not NULL, is trusted: the
// verdicts are proofs only if its own was. Its move must be legal, its verdict a Verdict, and its
// plies from 0 to BOARD_MAX_CELLS. A chance out of range, and what is illegal in its line, are
// ignored.
void searcher_review(Searcher *searcher, const Board *board, const Sequel *sequel, Budget budget,
                     Analysis *analysis);

// May miss a win, but never claims a false one.
void searcher_prove(Searcher *searcher, const Board *board, ProofRequest request, Budget budget,
                    Proof *proof);

// The exact solver's verdicts, without chance or line. False if too many cells still matter.
bool searcher_solve(Searcher *searcher, const Board *board, Budget budget, Analysis *analysis);
bool searcher_can_solve(const Board *board); // whether that would try

typedef enum {
    MOVES_CANDIDATE, // those that the main search would try; at least one
    MOVES_REPLYING,  // as MOVES_CANDIDATE under a threat, and else none
    MOVES_FORCING,   // those that make a three or better, open or not
} MoveKind;

// Legal moves, in ascending order.
void searcher_moves(Searcher *searcher, const Board *board, MoveKind kind, CellList *moves);

// Puts the main search's choice among `moves` first; none of them may win on the spot. With a
// budget of 0 nodes, it only sorts them by the policy.
void searcher_rank(Searcher *searcher, const Board *board, Budget budget, CellList *moves);
