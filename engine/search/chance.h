// Converts a search score to the expected share of the points. It keeps no state.
#pragma once

// The table has CHANCE_STEPS scores, SCORE_STEP apart.
enum { CHANCE_STEPS = 10, SCORE_STEP = 100 };

// The chance, as analysis.h defines it, of a side to move with this score. From 1 to 99: even a
// win that the main search has found is no proof.
int chance_of_score(int score);
