// Proves wins by continuous fours and threes. It may miss a win, but never claims a false one:
// the attacker tries some moves, the defender every move that does not lose by force.
#pragma once

#include "analysis.h"
#include "search_state.h"

// The mover's win, or a choice with VERDICT_UNKNOWN. Short wins are found first.
Choice prover_find_win(SearchState *search);

// Tries to prove that each of `moves` loses, and writes a choice for each, in the same order.
// Beyond short losses it works on one move at a time, as one that holds saves the position.
// The mover must have no move that wins on the where.
void prover_find_losses(SearchState *search, const CellList *moves, Choice *choices);
