// The inside of a Searcher, for searcher.c, analyst.c and coach/.
#pragma once

#include "search_state.h"
#include "solver.h"

struct Searcher {
    SearchState search;
    Solver *solver;
};

// Loads a position, and clears the main search's table unless `keep_table`.
static inline void searcher_begin(struct Searcher *searcher, const Board *board, Budget budget,
                                  bool keep_table)
{
    if (!keep_table)
        table_clear(&searcher->search.table);
    position_load(&searcher->search.position, board);
    searcher->search.history = (History){0};
    searcher->search.meter = (Meter){.budget = budget};
}
