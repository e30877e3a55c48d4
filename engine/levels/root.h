// The moves that a search starts from. Nothing here keeps state.
#pragma once

#include "position.h"
#include "random.h"

// The moves worth a search, at least one.
void root_moves(const Position *position, CellList *moves);

// Puts the most urgent of `moves` first, and equal ones in random order.
// `position` must be loaded from `board`.
void root_sort(const Position *position, const Board *board, Random random, CellList *moves);
