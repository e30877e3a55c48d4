// What a board shows, whichever page it is on and however large it is drawn. A plain value.
#pragma once

#include "game/analysis.h"

typedef struct {
    Mark cells[WIRE_MAX_CELLS];
    CellMarker signs[WIRE_MAX_CELLS];
    int numbers[WIRE_MAX_CELLS]; // from 1, on marks that are only imagined; else 0
    CellList winning;
    int last_move;
    int outlined;     // the cursor, or the move under discussion
    Mark outlined_by; // whose colour the outline has
    int recommended;
    bool is_hint;     // the recommended cell is a hint, and not the better move of a review
    bool takes_moves; // so 3x3 shows its digits
} Picture;

static inline Picture picture_blank(void)
{
    return (Picture){.last_move = NO_CELL, .outlined = NO_CELL, .recommended = NO_CELL};
}

// Adds numbered marks for the moves of `line`, of which `first` makes the first.
static inline void picture_imagine(Picture *picture, const CellList *line, Mark first)
{
    for (int i = 0; i < line->count; i++) {
        picture->cells[line->items[i]] = i % 2 == 0 ? first : mark_other(first);
        picture->numbers[line->items[i]] = i + 1;
    }
}
