// The moves at the root of a search: those that the computer chooses from. The order in which they
// are searched decides between equal ones, so this is where the seed varies the play. No state.
#pragma once

#include "position.h"
#include "random.h"

// The legal candidates, at least one: the cells near a mark, or the replies to a threat that is
// seen.
void root_moves(const Position *position, bool sees_threats, CellList *moves);

// Sorts `moves` by priority, highest first, and equal ones in random order. `position` must be
// loaded from `board`.
void root_sort(Position *position, const Board *board, Random random, CellList *moves);

// Keeps at most `count` of `moves`, sampled from a softmax of the highest priorities at this
// `temperature`.
void root_sample(Position *position, const Board *board, Random random, int temperature, int count,
                 CellList *moves);
