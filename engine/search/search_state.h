// What the stages of one search share. The caller owns the SearchState, which is too big for a
// stack. Every stage leaves the position as it found it.
#pragma once

#include "history.h"
#include "meter.h"
#include "position.h"
#include "table.h"

typedef struct {
    Position position;
    Table table;  // the main search's, which may be kept from move to move
    Table proofs; // kept apart, so that no heuristic score is ever read as a proof
    History history;
    Meter meter;
} SearchState;

// Whether no more moves can be played: the board is full, or the undo stack is.
static inline bool search_is_at_end(const SearchState *search)
{
    return position_is_full(&search->position) || search->position.ply == MAX_PLY;
}
