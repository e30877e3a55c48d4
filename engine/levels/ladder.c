#include "ladder.h"

// Each level should score about 77% against the one below it, and hard must stay as strong as it
// was in the first release. A change to the search or the weights moves the rungs, so measure them
// again with `./run bench engine levels`.
static const Rung RUNGS[LEVEL_MASTER + 1] = {
    [2] = {.alertness = 20, .temperature = 300, .breadth = 1},
    [3] = {.alertness = 40, .temperature = 170, .breadth = 1},
    [5] = {.alertness = 70, .temperature = 60, .breadth = 1},
    [6] = {.alertness = 100, .temperature = 25, .breadth = 1},
    [LEVEL_HARD] = {.alertness = 100, .depth = 2, .nodes = 100000},
    [8] = {.alertness = 100, .nodes = 1200},
    [9] = {.alertness = 100, .nodes = 3000},
    [10] = {.alertness = 100, .nodes = 8000},
    [11] = {.alertness = 100, .nodes = 22000},
    [LEVEL_MASTER] = {.alertness = 100, .nodes = UINT64_MAX},
};

Rung ladder_rung(Level level)
{
    return RUNGS[level];
}
