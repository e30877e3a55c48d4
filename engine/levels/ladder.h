// The settings that weaken the levels between easy and master, on boards other than 3x3. Constants
// only.
#pragma once

#include "level.h"

// A weak level samples a few moves from the policy, and searches only those.
typedef struct {
    int oversight_percent; // how often it overlooks threes, its own and the opponent's
    int temperature;       // of the softmax over the moves' priorities
    int sample_size;       // moves sampled; 0 to search all candidates
    int depth;             // of the search; 0 for all of master's stages
    uint64_t nodes;
} LevelSettings;

// Not for easy and classic, which opponent.h plays.
extern const LevelSettings LADDER[LEVEL_MASTER + 1];
