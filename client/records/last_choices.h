// The board and the level that the start screen had last: the file `choices` in the user's state.
//
//   board 15 15 5 exact    width, height, how many in a row, and `plain`, `exact` or `renju`
//   level 7                by its number
//
// A line that is missing, damaged or unknown is passed over. They are only a convenience, so no
// failure is reported.
#pragma once

#include "game/snapshot.h"

typedef struct {
    Rules rules;
    Level level;
} LastChoices;

LastChoices last_choices_read(LastChoices choices); // which are the defaults

// Replaces the file in one step, so that several terminals may do so at once.
void last_choices_write(LastChoices choices);
