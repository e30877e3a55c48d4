// Random openings, which keep the games of a deterministic engine from being all alike. No state.
#pragma once

#include "board.h"
#include "random.h"

// Sets up a few marks close together, anywhere on the board. They may favour either side.
// Both sides of the board must be at least OPENING_MIN_SIDE, and a line at least OPENING_MIN_LINE.
enum { OPENING_MIN_SIDE = 7, OPENING_MIN_LINE = 4 };
void opening_draw(Board *board, Rules rules, Random *random);
