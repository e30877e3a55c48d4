// What the stages of one search share. The caller owns the SearchState, which is too big for a
// stack. Every stage leaves the position as it found it.
#pragma once

#include "history.h"
#include "meter.h"
#include "position.h"
#include "table.h"

typedef struct {
    Position position;
    Table table;
    History history;
    Meter meter;
} SearchState;

// Whether a line has reached the end of the board or of the position's memory.
static inline bool search_is_at_end(const SearchState *search)
{
    return position_is_full(&search->position) || search->position.ply == MAX_PLY;
}
