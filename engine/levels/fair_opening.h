// Gomoku from the empty board is a win for X. A fair opening is a few marks after which the engine
// finds the chances even. They come from a table, so this needs no search and keeps no state.
#pragma once

#include "board.h"

// Sets up the opening that `seed` picks. Returns false, and leaves `board` alone, unless the rules
// are five in a row on 15x15, exact or not, or renju. Either side may be next to move.
bool fair_opening(Rules rules, uint64_t seed, Board *board);
