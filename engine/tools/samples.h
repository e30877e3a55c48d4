// Training samples from self-play: the network's inputs and targets. A Samples owns its arrays; it
// starts zeroed.
#pragma once

#include "selfplay.h"

enum { NO_FOLLOW_UP = SHAPE_COUNT }; // a lane that no shape uses

typedef struct {
    uint16_t kinds[ROLE_COUNT];       // KIND_DEAD where the cell has no features
    uint8_t follow_ups[RECENT_MOVES]; // a Shape, or NO_FOLLOW_UP
} SampleCell;

typedef struct {
    size_t first_cell; // in Samples.cells
    int cell_count;
    int move_count; // the first cells are the moves that the search chose from
    int best_move;  // which of those it chose, or NO_CELL if all seemed lost
    float points;   // that the mover could expect, from 0 to 1
    uint16_t threat_rows[ROLE_COUNT * THREATS_WEIGHED];
} Sample;

typedef struct {
    Sample *items;
    size_t count;
    SampleCell *cells;
    size_t cell_count;
} Samples;

// Replaces the samples with those of `games`. Uses `position` as scratch space.
// Returns false when out of memory.
bool samples_take(Samples *samples, Position *position, const Game *games, int game_count);

void samples_free(Samples *samples);
