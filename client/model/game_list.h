// The daemon's games, which arrive in pages. The last whole list stays in view while the next is
// gathered. A zeroed value is empty; it owns its games until game_list_free.
#pragma once

#include "snapshot.h"
#include "wire.h"

typedef struct {
    Snapshot *games; // without cells and moves
    int count;

    Snapshot *gathered; // the next list, so far
    int gathered_count;
    int pages;
} GameList;

typedef enum { LIST_WHOLE, LIST_GOES_ON, LIST_NONSENSE, LIST_OUT_OF_MEMORY } ListProgress;

void game_list_restart(GameList *list);

// Leaves out a game that this client cannot show. If the list goes on, the next page is the one
// after `*last_id`.
ListProgress game_list_add_page(GameList *list, const WireGameList *page, uint64_t *last_id);

void game_list_free(GameList *list);
