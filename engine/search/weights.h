// The numbers behind the evaluation and the order of moves, fitted to the engine's games against
// itself on 15x15. Constants only.
#pragma once

#include "pattern.h"

enum { THREATS_COUNTED = 3, RECENT_MOVES = 2, RECENT_REACH = 4 };

// A position is worth the mover's sum less the waiter's. 800 more multiplies the odds of a win
// by e.
extern const int TURN_WORTH;
extern const PatternWeights PATTERN_WORTH[ROLE_COUNT];
// By how many cells hold the threat: the first matters far more than the third.
extern const int16_t THREAT_WORTH[ROLE_COUNT][THREAT_COUNT][THREATS_COUNTED + 1];

// A move's urgency is the sum for both sides. 100 more makes it e times as likely to be the best.
extern const PatternWeights PATTERN_URGENCY[ROLE_COUNT];
// For a move in line with the last move, or the one before: by the shape that the side which
// played there has along that line.
extern const int16_t FOLLOW_UP_URGENCY[RECENT_MOVES][SHAPE_COUNT];
