// The mate search: can the attacker win within so many of its own moves? Like the prover it follows
// forcing moves only, so it may miss a win but never claims a false one. It is slower, but it
// deepens by the length of the win, so it finds the shortest such win and the longest defence.
//
// It shares SearchState.proofs with the prover: call table_clear between the two. Lengths count the
// attacker's moves, the last included. Each function gives up when the meter stops.
#pragma once

#include "search_state.h"

// The length of the mover's shortest win, up to `limit`, and its first move. 0 if none is found.
int mate_find(SearchState *search, int limit, int *cell);

// The same for the wins that start with `cell`, which need not be a forcing move.
int mate_find_after(SearchState *search, int cell, int limit);

// The moves of a win of that `length` from `cell`, against the longest defence.
void mate_line(SearchState *search, int cell, int length, CellList *line);

// Whether the mover's mark in `cell` would make a three or better, open or not.
bool mate_may_force(const Position *position, int cell);
