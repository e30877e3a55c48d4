// The exact solver, for positions where few cells still matter: small boards and late endgames. A
// Solver owns a fixed amount of memory, and serves one thread. With a budget of nodes alone, a
// result never depends on earlier searches.
#pragma once

#include "analysis.h"
#include "budget.h"

typedef struct Solver Solver;

Solver *solver_new(void); // NULL when out of memory
void solver_free(Solver *solver);

// Whether at most 64 empty cells of an unfinished board lie in a line that can still be made.
// Under the exact rule, every empty cell counts. Never under renju.
bool solver_can_try(const Board *board);

// Lists every empty cell of a board that solver_can_try accepts, with what `budget` was enough to
// prove. The position's verdict comes first, then the other moves'. A move that is not proved to
// lose ranks above all that are. Playing the first choice of a won position always wins.
// The position's chance and line are left unset.
void solver_analyze(Solver *solver, const Board *board, Budget budget, Analysis *analysis);

// How a win or loss of the last analysis goes, to the last move, with the longest defence. The
// proof is still in the hash table, so this takes few nodes, and they are not the budget's.
void solver_line(Solver *solver, Choice proof, CellList *line);
