// Turns a score of the search into a number that means something to a player. It keeps no state.
#pragma once

// The chance, as analysis.h defines it, of a side to move with this score. From 1 to 99: even a
// win that the main search has found is no proof.
int chance_of_score(int score);
