// The main search: alpha-beta with iterative deepening. Its pruning is heuristic, so it picks moves
// and proves nothing.
#pragma once

#include "search_state.h"

enum { ALPHABETA_MAX_DEPTH = 60 };

// Searches `moves`, at least one, until `max_depth` or the meter's end, and puts the best first.
// Of equal moves the earlier stays ahead. The mover must have no quick win. Builds on what is
// in the table.
// Returns the score of the last depth that was finished.
int alphabeta_rank(SearchState *search, CellList *moves, int max_depth);

// The same search where only the best cell is wanted, so it ends sooner if one move stands out.
int alphabeta_choose(SearchState *search, CellList *moves, int max_depth);

// The play that the last alphabeta_rank expects, from its best move `cell`, as far as the hash
// table remembers it.
void alphabeta_line(SearchState *search, int cell, CellList *line);
