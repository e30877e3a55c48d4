#include "ladder.h"

// Each level should score about 80% against the one below it, and keep its strength from release
// to release. docs/engine.md says how to measure both after a change to the search or the weights.
const LevelSettings LADDER[LEVEL_MASTER + 1] = {
    [2] = {.threat_check_percent = 18, .temperature = 330, .sample_size = 1},
    [3] = {.threat_check_percent = 43, .temperature = 190, .sample_size = 1},
    [5] = {.threat_check_percent = 78, .temperature = 80, .sample_size = 1},
    [6] = {.threat_check_percent = 100,
           .temperature = 155,
           .sample_size = 2,
           .depth = 1,
           .nodes = 100000},
    [LEVEL_HARD] = {.threat_check_percent = 100,
                    .temperature = 110,
                    .sample_size = 3,
                    .depth = 1,
                    .nodes = 100000},
    [8] = {.threat_check_percent = 100,
           .temperature = 50,
           .sample_size = 3,
           .depth = 2,
           .nodes = 100000},
    [9] = {.threat_check_percent = 100, .depth = 4, .nodes = 250},
    [10] = {.threat_check_percent = 100, .nodes = 1000},
    [11] = {.threat_check_percent = 100, .nodes = 2300},
    [LEVEL_MASTER] = {.threat_check_percent = 100, .nodes = UINT64_MAX},
};
