// Turns a score of the search into a number that means something to a player. It keeps no state.
#pragma once

// The chances are measured at so many scores, so far apart.
enum { CHANCE_STEPS = 10, SCORE_STEP = 100 };

// The chance, as analysis.h defines it, of a side to move with this score. From 1 to 99: even a
// win that the main search has found is no proof.
int chance_of_score(int score);
