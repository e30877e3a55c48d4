// The search of continuous fours. Each leaves one reply, so it sees far at little cost.
#pragma once

#include "search_state.h"

// The plies in which the mover wins by fours alone, or 0 if no such win is found.
// The mover must have no quick win and nothing to block.
int fours_win(SearchState *search);
