// Moves that worked elsewhere in this search are tried earlier: the history, countermove and
// follow-up heuristics. A plain value that owns nothing, and starts zeroed.
#pragma once

#include "position.h"

enum {
    HISTORY_REWARD = 12, // for each ply of depth
    HISTORY_PENALTY = 4,
    HISTORY_LIMIT = 105,
    COUNTERMOVE_BONUS = 100, // after the last move; half as much after the one before
};

typedef struct {
    int16_t priority[SIDE_COUNT][BOARD_MAX_CELLS];
    // By each recent move: one more than the cell that last caused a cutoff after it, or 0.
    int16_t countermoves[SIDE_COUNT][RECENT_MOVES][BOARD_MAX_CELLS];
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

static inline void history_note_cutoff(History *history, const Position *position, int cell)
{
    for (int age = 0; age < RECENT_MOVES && age < position->move_count; age++) {
        int recent = position->moves[position->move_count - 1 - age];
        history->countermoves[position->side][age][recent] = (int16_t)(cell + 1);
    }
}

// Adds to the `priorities` of the mover's `cells`.
static inline void history_add_bonuses(const History *history, const Position *position,
                                       const CellList *cells, int *priorities)
{
    for (int i = 0; i < cells->count; i++)
        priorities[i] += history->priority[position->side][cells->cells[i]];
    for (int age = 0; age < RECENT_MOVES && age < position->move_count; age++) {
        int recent = position->moves[position->move_count - 1 - age];
        int countermove = history->countermoves[position->side][age][recent] - 1;
        for (int i = 0; i < cells->count; i++)
            priorities[i] += cells->cells[i] == countermove ? COUNTERMOVE_BONUS >> age : 0;
    }
}
