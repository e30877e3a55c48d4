#include "session/listing.h"

#include "net/response.h"

#include <limits.h>
#include <stdlib.h>

// Enough for a million games. It stops a daemon that pages on for ever.
enum { MAX_PAGES = 1000000 / GAME_LIST_MAX };

void listing_free(Listing *listing)
{
    free(listing->next.games);
}

void listing_want(Listing *listing, Window window)
{
    if (window.limit <= 0 || window.limit > GAME_LIST_MAX)
        window.limit = GAME_LIST_MAX;
    if (window.offset < 0)
        window.offset = 0;
    listing->wanted = window;
}

static Request page_request(const Listing *listing)
{
    if (listing->is_by_id)
        return compat_list_request(&listing->by_id);
    if (listing->is_at_private)
        return (Request){.kind = WIRE_KIND(LIST_GAMES),
                         .game_id = listing->last_private_id,
                         .private_only = true};
    return (Request){
        .kind = WIRE_KIND(LIST_GAMES), .offset = listing->index, .limit = listing->window.limit};
}

Request listing_begin(Listing *listing)
{
    Window window = listing->wanted;
    listing_free(listing);
    *listing = (Listing){.wanted = window,
                         .window = window,
                         .next.offset = window.offset,
                         .index = window.offset,
                         .is_at_private = window.streams};
    return page_request(listing);
}

bool listing_continue(Listing *listing, Request *next)
{
    if (listing->goes_on)
        *next = page_request(listing);
    else if (listing->wanted.offset != listing->window.offset ||
             listing->wanted.limit != listing->window.limit)
        *next = listing_begin(listing);
    else
        return false;
    return true;
}

static void add_game(Listing *listing, const WireGame *wire)
{
    Snapshot game;
    bool can_show = response_read_game(&game, wire);
    if (listing->is_by_id && !(can_show && compat_list_includes(&listing->by_id, &game)))
        return;
    bool is_in_window =
        listing->is_at_private ? wire->is_private : listing->index++ >= listing->window.offset;
    if (can_show && is_in_window && listing->next.count < listing->window.limit)
        listing->next.games[listing->next.count++] = game;
}

// Returns whether there is a page to go on with.
static bool turn_page(Listing *listing, const WireGameList *page)
{
    if (++listing->pages == MAX_PAGES)
        return false;
    bool goes_on = listing->window.streams && page->more && page->n_games > 0;
    if (listing->is_at_private) {
        listing->is_at_private = goes_on && page->games[page->n_games - 1]->is_private;
        listing->last_private_id = goes_on ? page->games[page->n_games - 1]->id : 0;
        return true;
    }
    if (!listing->is_by_id)
        return goes_on;
    return compat_list_advance(&listing->by_id, goes_on ? page->games[page->n_games - 1]->id : 0);
}

ListProgress listing_take_page(Listing *listing, const WireResponse *reply, GameList *shown)
{
    const WireGameList *page = reply->game_list;
    GameList *next = &listing->next;
    if (!page || page->n_games > GAME_LIST_MAX)
        return LIST_MALFORMED;
    if (compat_is_first_release(reply) && listing->pages == 0 && !listing->is_by_id) {
        listing->is_by_id = listing->goes_on = true;
        listing->is_at_private = false;
        listing->index = 0;
        return LIST_INCOMPLETE;
    }
    if (!next->games && !(next->games = calloc((size_t)listing->window.limit, sizeof(Snapshot))))
        return LIST_OUT_OF_MEMORY;
    for (size_t i = 0; i < page->n_games; i++)
        add_game(listing, page->games[i]);

    next->more = listing->goes_on = turn_page(listing, page);
    if (next->more && !(listing->window.streams && next->count > 0))
        return LIST_INCOMPLETE;
    next->total = listing->is_by_id || page->total > INT_MAX ? listing->index : (int)page->total;
    free(shown->games);
    *shown = *next;
    *next = (GameList){.offset = shown->offset + shown->count};
    return LIST_SHOWN;
}
