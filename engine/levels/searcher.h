// The levels that search, and analysis. A Searcher owns a fixed amount of memory, and serves one
// thread.
// With a budget of nodes alone, a result never depends on earlier searches. Only searches without
// a node limit reuse the transposition table, and proofs never do.
#pragma once

#include "analysis.h"
#include "budget.h"
#include "opponent.h"

typedef struct Searcher Searcher;

Searcher *searcher_new(void); // NULL when out of memory
void searcher_free(Searcher *searcher);

// The board must be unfinished. Any budget, however small, gives a legal move and a choice.
// A level below master has a bound of its own on the nodes, and needs no other.
int searcher_move(Searcher *searcher, const Board *board, Level level, Random random,
                  Budget budget);

// Lists every empty cell.
void searcher_analyze(Searcher *searcher, const Board *board, Budget budget, Analysis *analysis);

// The same, for a position of a round that went on. The `sequel`, if not NULL, is trusted: the
// verdicts are proofs only if its own was. Its move must be legal, its verdict a Verdict, and its
// plies from 0 to BOARD_MAX_CELLS. A chance out of range, and what is illegal in its line, are
// ignored.
void searcher_review(Searcher *searcher, const Board *board, const Sequel *sequel, Budget budget,
                     Analysis *analysis);
