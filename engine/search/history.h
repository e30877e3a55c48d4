// The history heuristic: cells that raised alpha elsewhere in this search are tried earlier. A
// plain value that owns nothing.
#pragma once

#include "shape.h"

enum {
    HISTORY_REWARD = 20, // for each ply of depth
    HISTORY_PENALTY = 6,
    HISTORY_LIMIT = 175,
};

typedef struct {
    int16_t priority[SIDE_COUNT][BOARD_MAX_CELLS];
} History;

// Raises the priority of a move that `worked`, and lowers that of one that did not, by more after a
// deeper search. Each step also shrinks the old value, so it stays within the limit and fades.
static inline void history_update(History *history, int side, int cell, int plies, bool worked)
{
    int step = (plies + 1) * (worked ? HISTORY_REWARD : HISTORY_PENALTY);
    if (step > HISTORY_LIMIT)
        step = HISTORY_LIMIT;
    int16_t *priority = &history->priority[side][cell];
    *priority = (int16_t)(*priority + (worked ? step : -step) - *priority * step / HISTORY_LIMIT);
}
