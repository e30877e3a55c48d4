// Threat-space search: proves wins by continuous fours and threes (VCT). It may miss a win, but
// never claims a false one: the attacker tries some moves, the defender every move that does not
// lose by force.
#pragma once

#include "analysis.h"
#include "search_state.h"

// The mover's win, or a choice with VERDICT_UNKNOWN. Short wins are found first.
Choice prover_find_win(SearchState *search);

// Tries to prove that each of `moves` loses, and writes a choice for each, in the same order.
// Every move is tried for a short loss. Longer ones are sought for one move at a time, because a
// single move that holds means that the position is not lost.
// The mover must have no move that wins on the spot.
void prover_find_losses(SearchState *search, const CellList *moves, Choice *choices);

// How a win or loss that was just proved goes, to the last move, with the longest defence. The
// proof is still in the hash table, so this takes few nodes, and they are not the meter's.
void prover_line(SearchState *search, Choice proof, CellList *line);
