// The inside of a Searcher, which searcher.c uses for moves and analyst.c for analysis.
#pragma once

#include "search_state.h"
#include "solver.h"

struct Searcher {
    SearchState search;
    Solver *solver;
};

// Sets up a question, and forgets all earlier ones unless it may `build_on` their guesses.
static inline void searcher_begin(struct Searcher *searcher, const Board *board, Budget budget,
                                  bool build_on)
{
    if (!build_on)
        table_clear(&searcher->search.table);
    position_load(&searcher->search.position, board);
    searcher->search.history = (History){0};
    searcher->search.meter = (Meter){.budget = budget};
}
