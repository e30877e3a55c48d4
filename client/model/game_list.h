// The part of the daemon's list of games that is in view, in the lobby's order. A zeroed value is
// empty; it owns its games until game_list_free.
#pragma once

#include "game/snapshot.h"

#include <stdlib.h>

typedef struct {
    Snapshot *games; // without cells and moves, and without any that this client cannot show
    int count;
    int offset; // the place of the first, from 0
    int total;  // of a window: how many games there are in all
    bool more;  // of a stream: another page follows
} GameList;

static inline void game_list_free(GameList *list)
{
    free(list->games);
    *list = (GameList){0};
}
