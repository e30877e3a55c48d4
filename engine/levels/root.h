// The moves at the root of a search: those that the computer chooses from. The order in which they
// are searched decides between equal ones, so this is where the seed varies the play. No state.
#pragma once

#include "position.h"
#include "random.h"

// The moves worth a search, at least one.
void root_moves(const Position *position, CellList *moves);

// Puts the most urgent of `moves` first, and equal ones in random order.
// `position` must be loaded from `board`.
void root_sort(const Position *position, const Board *board, Random random, CellList *moves);
