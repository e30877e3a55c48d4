// Renju's rules as the rule book words them, with no care for speed. It shares no code with the
// engine, so that the engine's rules and proofs can be checked against it.
#pragma once

#include "board.h"

// Both are about a stone in the empty `cell`, and leave `cells` as they found it.
bool plain_renju_wins(uint8_t cells[static RENJU_CELLS], int cell, Mark mark);
Foul plain_renju_foul(uint8_t cells[static RENJU_CELLS], int cell);
