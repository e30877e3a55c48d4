// Renju's forbidden moves, by the rules of the Renju International Federation. Black is X.
#pragma once

#include "rules.h"

// A move that is several of these is named by the first.
typedef enum { FOUL_NONE, FOUL_OVERLINE, FOUL_DOUBLE_FOUR, FOUL_DOUBLE_THREE } Foul;

// What Black would commit by playing the empty `cell`. `cells` has a Mark for each cell, row by
// row, and is only read. A move that makes exactly five is never a foul.
Foul renju_foul(const uint8_t cells[static RENJU_CELLS], int cell);
