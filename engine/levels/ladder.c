#include "ladder.h"

// Each level should score about 80% against the one below it, and keep its strength from release
// to release. docs/engine.md says how to measure both after a change to the search or the weights.
const LevelSettings LADDER[LEVEL_MASTER + 1] = {
    [2] = {.oversight_percent = 82, .temperature = 330, .sample_size = 1},
    [3] = {.oversight_percent = 57, .temperature = 190, .sample_size = 1},
    [5] = {.oversight_percent = 22, .temperature = 80, .sample_size = 1},
    [6] = {.temperature = 155, .sample_size = 2, .depth = 1, .nodes = 100000},
    [LEVEL_HARD] = {.temperature = 110, .sample_size = 3, .depth = 1, .nodes = 100000},
    [8] = {.temperature = 50, .sample_size = 3, .depth = 2, .nodes = 100000},
    [9] = {.depth = 4, .nodes = 250},
    [10] = {.nodes = 1000},
    [11] = {.nodes = 2300},
    [LEVEL_MASTER] = {.nodes = UINT64_MAX},
};
