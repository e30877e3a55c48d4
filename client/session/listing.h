// The daemon's games in the lobby's order: those that wait, those between people, then the rest.
// The client never holds more than a page of them. It asks for one window, or for a stream that
// shows each page in turn. A stream begins with the private games, which only an operator gets.
// A Listing sends nothing itself.
#pragma once

#include "net/compat.h"

// The part of the list that is shown. A zeroed value is empty; its owner frees `games`.
typedef struct {
    Snapshot *games; // without cells and moves, and without any that this client cannot show
    int count;
    int offset; // the index of the first
    int total;  // of a window: how many games there are in all
    bool more;  // of a stream: another page follows
} GameList;

typedef struct {
    int offset;
    int limit; // out of range: a whole page
    bool streams;
} Window;

// A zeroed value is idle; it owns `next` until listing_free.
typedef struct {
    Window wanted; // it differs from `window` if the player has moved on meanwhile
    Window window;
    GameList next;
    bool goes_on;
    int index; // of the next game that the daemon sends
    int pages;
    bool is_at_private;
    uint64_t last_private_id;
    bool is_by_id; // a window then reaches only the first page of each group
    ListingById by_id;
} Listing;

typedef enum { LIST_INCOMPLETE, LIST_SHOWN, LIST_MALFORMED, LIST_OUT_OF_MEMORY } ListProgress;

void listing_want(Listing *listing, Window window);
Request listing_begin(Listing *listing); // the first request for what is wanted

// LIST_SHOWN: `shown` has been replaced.
ListProgress listing_take_page(Listing *listing, const WireResponse *reply, GameList *shown);

// After a page: whether there is more to ask, for this window or for one that is wanted since.
bool listing_continue(Listing *listing, Request *next);

void listing_free(Listing *listing);
