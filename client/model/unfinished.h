// The games that the saved seats lead to. A zeroed value has none; it owns its games until
// unfinished_free.
#pragma once

#include "game/snapshot.h"
#include "text/phrase.h"

#include <limits.h>
#include <stdlib.h>

typedef struct {
    Snapshot game;  // as the seat sees it
    bool reachable; // otherwise the daemon is silent or too old, and `game` has only its id
    bool in_use;    // another terminal has it open
    Phrase daemon;  // its address, unless a command without --connect means that one
    char seat_name[NAME_MAX + 1];
} UnfinishedGame;

// First the unfinished games, newest first. Then those whose round ended while the player was
// away: resuming one shows how.
typedef struct {
    UnfinishedGame *games;
    int count;
    int ended_count;
} Unfinished;

static inline void unfinished_free(Unfinished *unfinished)
{
    free(unfinished->games);
    *unfinished = (Unfinished){0};
}
