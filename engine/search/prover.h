// The prover: a threat-space search for forced wins. It may miss a win, but never claims a false
// one: the attacker tries some moves, and the defender every move that does not lose by force.
// Each function gives up when the meter stops, and a later call goes on from what the table kept.
#pragma once

#include "analysis.h"
#include "search_state.h"

// The mover's win, or a choice with VERDICT_UNKNOWN.
Choice prover_find_win(SearchState *search, ProofRequest request);

// The shortest win of PROOF_ANY that the meter allows, or `win` if there is none shorter.
Choice prover_shorten(SearchState *search, Choice win);

// The plies in which the mover wins by fours that build on each other, or 0. It uses neither the
// table nor the network, so it is cheap enough for the leaves of the main search. The mover must
// have no quick win and nothing to block.
int prover_glance(SearchState *search);

// Tries to prove that each of `moves` loses within `max_plies`, and writes a choice for each, in
// the same order. The best should come first, and none may win on the spot.
void prover_find_losses(SearchState *search, const CellList *moves, int max_plies, Choice *choices);

// How a win or loss that was just proved goes, to the last move, with the longest defence. Most of
// the proof is still in the table, so this takes few nodes, and they are not the meter's.
void prover_line(SearchState *search, ProofKind kind, Choice proof, CellList *line);
