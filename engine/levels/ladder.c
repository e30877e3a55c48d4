#include "ladder.h"

// Each level should score about 80% against the one below it, and hard should keep its strength
// from release to release. After a change to the search or the weights, measure them again with
// `./run bench engine levels`.
static const LevelSettings SETTINGS[LEVEL_MASTER + 1] = {
    [2] = {.threat_check_percent = 20, .temperature = 300, .sample_size = 1},
    [3] = {.threat_check_percent = 45, .temperature = 160, .sample_size = 1},
    [5] = {.threat_check_percent = 80, .temperature = 50, .sample_size = 1},
    [6] = {.threat_check_percent = 100,
           .temperature = 80,
           .sample_size = 2,
           .depth = 1,
           .nodes = 100000},
    [LEVEL_HARD] = {.threat_check_percent = 100,
                    .temperature = 30,
                    .sample_size = 4,
                    .depth = 1,
                    .nodes = 100000},
    [8] = {.threat_check_percent = 100, .depth = 2, .nodes = 100000},
    [9] = {.threat_check_percent = 100, .nodes = 1200},
    [10] = {.threat_check_percent = 100, .nodes = 4000},
    [11] = {.threat_check_percent = 100, .nodes = 14000},
    [LEVEL_MASTER] = {.threat_check_percent = 100, .nodes = UINT64_MAX},
};

LevelSettings ladder_settings(Level level)
{
    return SETTINGS[level];
}
