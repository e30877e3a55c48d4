// The inside of a Searcher, for searcher.c and analyst.c.
#pragma once

#include "search_state.h"
#include "solver.h"

struct Searcher {
    SearchState *search;
    Solver *solver;
};
