// The inside of a Searcher, for searcher.c, analyst.c and coach/.
#pragma once

#include "search_state.h"
#include "solver.h"

struct Searcher {
    SearchState *search;
    Solver *solver;
};
