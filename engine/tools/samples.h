// Training samples from self-play: the network's inputs and targets. A Samples owns its arrays; it
// starts zeroed.
#pragma once

#include "selfplay.h"

#include <stddef.h>

// Where there is a pair, the mover's part comes first.
typedef struct {
    uint16_t kinds[ROLE_COUNT]; // KIND_DEAD where the network ignores them
    uint8_t lines[DIRECTION_COUNT];
    uint8_t follow_ups[RECENT_MOVES]; // each a Shape
} SampleCell;

// An embedding that is added to the input of one cell or line. Most are zero, and are left out.
typedef struct {
    uint16_t target;
    uint16_t embedding; // a cell's: ROLE_COUNT times its segment's class, plus the owner's role
                        // a line's: both shapes, as shapes_compute packs them
} SampleTerm;

typedef struct {
    const SampleCell *cells;
    const SampleTerm *segments;
    const SampleTerm *shapes;
    int cell_count;
    int segment_count;
    int shape_count;
    int line_count;
    int move_count; // the first cells are the moves that the search chose from
    int best_move;  // which of those it chose, or NO_CELL if all seemed lost
    float points;   // that the mover could expect, from 0 to 1
    uint16_t threat_rows[ROLE_COUNT * THREATS_WEIGHED];
} Sample;

// A sample takes a few kilobytes, so only those of some games are held at a time.
typedef struct {
    Sample *items;
    SampleCell *cells;
    SampleTerm *segments;
    SampleTerm *shapes;
    size_t count;
    size_t cell_count;
    size_t segment_count;
    size_t shape_count;
    int16_t classes[SEGMENT_COUNT]; // of each segment
} Samples;

// Makes room for the samples of so many games. Returns false when out of memory.
bool samples_reserve(Samples *samples, int games);
void samples_free(Samples *samples);

void samples_clear(Samples *samples);

// Uses `position` as scratch space.
void samples_add_game(Samples *samples, Position *position, const Game *game);
