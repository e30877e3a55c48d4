// What a new game is to be, by flags or by the start screen. A plain value.
#pragma once

#include "game/snapshot.h"

typedef enum { FIRST_ASK, FIRST_ME, FIRST_OPPONENT, FIRST_RANDOM } First;

typedef struct {
    bool against_person;
    bool together; // two people at this keyboard; not with `against_person`
    Clock clock;   // it and the next count only where the computer does not play
    bool is_private;
    First first; // to the model, FIRST_ASK is FIRST_ME
    Level level;
    Rules rules; // defaults filled in
    uint64_t seed;
    CellList opening; // cells of `rules`: empty it when the board changes
} Setup;

static inline bool setup_has_computer(const Setup *setup)
{
    return !setup->against_person && !setup->together;
}

// The choice that gives the player the next move: after an opening of odd length, that is O's.
static inline First setup_first_to_move_next(const Setup *setup)
{
    return mark_of_ply(setup->opening.count) == MARK_X ? FIRST_ME : FIRST_OPPONENT;
}

// What a rematch of `game` would be, but against the computer at `level`.
Setup setup_at_level(const Snapshot *game, Level level, const Setup *usual);
