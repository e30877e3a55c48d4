#include "model/listing.h"

#include "net/response.h"

#include <limits.h>
#include <stdlib.h>

// Enough for a million games. It stops a daemon that pages on for ever.
enum { MAX_PAGES = 1000000 / GAME_LIST_MAX };

void listing_free(Listing *listing)
{
    game_list_free(&listing->next);
}

void listing_begin(Listing *listing, Window window)
{
    listing_free(listing);
    *listing = (Listing){.window = window, .next.offset = window.offset, .place = window.offset};
}

Request listing_request(const Listing *listing)
{
    if (listing->by_id)
        return (Request){.kind = WIRE_KIND(LIST_GAMES),
                         .game_id = listing->after_id,
                         .waiting_only = listing->group == GROUP_WAITING};
    return (Request){
        .kind = WIRE_KIND(LIST_GAMES), .offset = listing->place, .limit = listing->window.limit};
}

static LobbyGroup group_of(const Snapshot *game)
{
    if (game->phase == PHASE_WAITING)
        return GROUP_WAITING;
    return snapshot_has_computer(game) ? GROUP_OTHER : GROUP_PEOPLE;
}

static void gather(Listing *listing, const WireGame *wire)
{
    Snapshot game;
    bool can_show = response_read_game(&game, wire);
    if (listing->by_id && !(can_show && group_of(&game) == listing->group))
        return;
    bool is_in_window = listing->place++ >= listing->window.offset;
    if (can_show && is_in_window && listing->next.count < listing->window.limit)
        listing->next.games[listing->next.count++] = game;
}

// Returns whether there is a page to go on with.
static bool turn_page(Listing *listing, const WireGameList *page)
{
    if (++listing->pages == MAX_PAGES)
        return false;
    bool goes_on = listing->window.streams && page->more && page->n_games > 0;
    if (!listing->by_id)
        return goes_on;
    listing->after_id = goes_on ? page->games[page->n_games - 1]->id : 0;
    return goes_on || ++listing->group < GROUP_COUNT;
}

static void show(Listing *listing, GameList *in_view)
{
    game_list_free(in_view);
    *in_view = listing->next;
    listing->next = (GameList){.offset = in_view->offset + in_view->count};
}

ListProgress listing_take_page(Listing *listing, const WireResponse *reply, GameList *in_view)
{
    const WireGameList *page = reply->game_list;
    GameList *next = &listing->next;
    if (!page || page->n_games > GAME_LIST_MAX)
        return LIST_NONSENSE;
    if (reply->store_id == 0 && listing->pages == 0 && !listing->by_id) {
        listing->by_id = true;
        listing->place = 0;
        return LIST_GOES_ON;
    }
    if (!next->games && !(next->games = calloc((size_t)listing->window.limit, sizeof(Snapshot))))
        return LIST_OUT_OF_MEMORY;
    for (size_t i = 0; i < page->n_games; i++)
        gather(listing, page->games[i]);

    next->more = turn_page(listing, page);
    if (next->more && !(listing->window.streams && next->count > 0))
        return LIST_GOES_ON;
    next->total = listing->by_id || page->total > INT_MAX ? listing->place : (int)page->total;
    show(listing, in_view);
    return LIST_SHOWN;
}
