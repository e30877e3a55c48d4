// Random openings, which keep the games of a deterministic engine from being all alike. No state.
#pragma once

#include "searcher.h"

// Sets up a few marks close together, anywhere on the board. They may favour either side.
// Both sides of the board must be at least OPENING_MIN_SIDE, and a line at least OPENING_MIN_LINE.
enum { OPENING_MIN_SIDE = 7, OPENING_MIN_LINE = 4 };
void opening_random(Board *board, Rules rules, Random *random);

// Whether ever longer searches, up to `nodes`, all put the chance within `margin` of even.
bool opening_is_level(Searcher *searcher, const Board *board, int margin, uint64_t nodes);
