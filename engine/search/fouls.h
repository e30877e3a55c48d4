// Renju's forbidden moves, as the search sees them. No state.
//
// Black's patterns that may be fouls are suspects, and count as no more than a plain three or four.
// So each stronger threat of Black's is legal, and stays so whatever White plays: a white mark can
// only weaken a shape.
#pragma once

#include "position.h"

enum { BLACK = 0, WHITE = 1 }; // as sides

// Whether Black's mark in `cell` makes an open three in that direction, and no white mark off that
// line can make its straight four a foul. "No" may be wrong.
bool fouls_three_is_sure(const Position *position, int cell, int direction);

// Whether the suspect `cell` is a foul even without the line in the direction `ignored`, whatever
// White plays on that line. "No" may be wrong.
bool fouls_is_sure(const Position *position, int cell, int ignored);

// Exact, for a suspect.
bool fouls_is_foul(const Position *position, int cell);

static inline bool fouls_is_suspect(const Position *position, int cell)
{
    return pattern_info_is_suspect(position->patterns[cell].info[BLACK]);
}

// Whether the mover may not play the empty `cell`.
static inline bool fouls_forbid(const Position *position, int cell)
{
    return position->rules.renju && position->side == BLACK && fouls_is_suspect(position, cell) &&
           fouls_is_foul(position, cell);
}

// Black draws by having no legal move, so on a nearly full board White's threats are not enough.
static inline bool fouls_may_stalemate(const Position *position)
{
    enum { CROWDED = RENJU_CELLS - 48 };
    return position->rules.renju && position->move_count >= CROWDED;
}
