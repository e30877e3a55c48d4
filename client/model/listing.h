// The daemon's games in the lobby's order: those that wait, those between people, then the rest.
// The client never holds more than a page of them. It asks for one window, or for a stream that
// shows each page in turn.
//
// A daemon that is too old to know that order is asked by id, once for each of the three groups.
// A window then reaches only each group's first page.
#pragma once

#include "model/game_list.h"
#include "net/request.h"

typedef struct {
    int offset;
    int limit; // 1 to GAME_LIST_MAX
    bool streams;
} Window;

typedef enum { GROUP_WAITING, GROUP_PEOPLE, GROUP_OTHER, GROUP_COUNT } LobbyGroup;

// The work of fetching a window. A zeroed value is idle; it owns `next` until listing_free.
typedef struct {
    Window window;
    GameList next;
    int place; // of the next game that the daemon sends
    int pages;
    bool by_id; // the daemon is old
    LobbyGroup group;
    uint64_t after_id;
} Listing;

typedef enum {
    LIST_GOES_ON,
    LIST_SHOWN, // the list in view is new; if it has `more`, the listing goes on too
    LIST_NONSENSE,
    LIST_OUT_OF_MEMORY,
} ListProgress;

void listing_begin(Listing *listing, Window window);
Request listing_request(const Listing *listing); // the first, or the one to go on with
ListProgress listing_take_page(Listing *listing, const WireResponse *reply, GameList *in_view);

void listing_free(Listing *listing);
