// Who plays a seat: a person, or the computer at a level from 1 to 12. Pure functions.
#pragma once

#include <stdbool.h>

// The levels between have only their numbers.
typedef enum {
    LEVEL_PERSON = 0,
    LEVEL_EASY = 1,
    LEVEL_CLASSIC = 4,
    LEVEL_HARD = 7,
    LEVEL_MASTER = 12,
    LEVEL_UNKNOWN, // any that a newer daemon adds
} Level;

// "classic" or "9", in every language.
const char *level_label(Level level);

// Takes a name or a number. LEVEL_UNKNOWN for anything else.
Level level_read(const char *text);

// The protocol's Level counts only the names, from 1. A number has the rank of the name at or below
// it, and a rank out of range is LEVEL_UNKNOWN.
int level_rank(Level level);
Level level_of_rank(int rank);

// The name at or below it, which is how it plays on 3x3.
static inline Level level_named(Level level)
{
    return level_of_rank(level_rank(level));
}

// The level above or below, for a `step` of 1 or -1; LEVEL_UNKNOWN past either end.
Level level_step(Level level, int step, bool names_only);
