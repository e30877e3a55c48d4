// Victory by continuous fours (VCF). Each four leaves one reply, so this search is deep and cheap.
#pragma once

#include "search_state.h"

// The plies in which the mover wins by fours alone, or 0 if no such win is found.
// The mover must have no quick win and nothing to block.
int fours_win(SearchState *search);
