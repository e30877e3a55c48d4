#include "ladder.h"

// Each level should score about 80% against the one below it, and hard must stay as strong as it
// was in the first release. A change to the search or the weights moves the rungs, so measure them
// again with `./run bench engine levels`.
static const Rung RUNGS[LEVEL_MASTER + 1] = {
    [2] = {.alertness = 20, .temperature = 300, .breadth = 1},
    [3] = {.alertness = 45, .temperature = 160, .breadth = 1},
    [5] = {.alertness = 80, .temperature = 50, .breadth = 1},
    [6] = {.alertness = 100, .temperature = 80, .breadth = 2, .depth = 1, .nodes = 100000},
    [LEVEL_HARD] = {.alertness = 100, .temperature = 30, .breadth = 4, .depth = 1, .nodes = 100000},
    [8] = {.alertness = 100, .depth = 2, .nodes = 100000},
    [9] = {.alertness = 100, .nodes = 1200},
    [10] = {.alertness = 100, .nodes = 4000},
    [11] = {.alertness = 100, .nodes = 14000},
    [LEVEL_MASTER] = {.alertness = 100, .nodes = UINT64_MAX},
};

Rung ladder_rung(Level level)
{
    return RUNGS[level];
}
