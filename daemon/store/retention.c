#include "retention.h"

#include "clock.h"
#include "events.h"
#include "log.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    SLICE_GAMES = 256,
    SLICE_PAUSE_MS = 4,
    SWEEP_PAUSE_MAX_MS = 60 * 60 * 1000,

    // A big store makes room for several games at once, which share the pages that must be written.
    EVICTIONS_MAX = 64,
    GAMES_PER_EXTRA_EVICTION = 10000,
};

// Expiry sweeps the table by id. An index on the time would cost every move a second write.
struct Retention {
    Store *store;
    Lobby *lobby;
    uint64_t max_games;
    int64_t keep_ms;
    uint64_t swept_up_to;
    uint64_t expired; // in this sweep
    struct event *next_slice;
};

typedef struct {
    const Lobby *lobby;
    int wanted;
    int count;
    StoredGame games[SLICE_GAMES];
} Slice;

static bool take_any(void *context, StoredGame game)
{
    Slice *slice = context;
    slice->games[slice->count++] = game;
    return slice->count < slice->wanted;
}

static bool take_unfollowed(void *context, StoredGame game)
{
    const Slice *slice = context;
    return lobby_find(slice->lobby, game.id) || take_any(context, game);
}

static void sweep_slice(evutil_socket_t unused, short what, void *argument)
{
    (void)unused, (void)what;
    Retention *retention = argument;
    int64_t expired_before = store_now(retention->store) - retention->keep_ms -
                             lobby_touch_interval_ms(retention->lobby);

    Slice slice = {.wanted = SLICE_GAMES};
    store_visit_after(retention->store, retention->swept_up_to, take_any, &slice);
    const StoredGame *games = slice.games;
    for (int i = 0; i < slice.count; i++) {
        Room *room = lobby_find(retention->lobby, games[i].id);
        if (room) {
            lobby_touch(room); // or a crash would make it look forgotten
        } else if (games[i].touched < expired_before) {
            store_delete(retention->store, games[i].id);
            retention->expired++;
        }
    }

    bool has_more = slice.count == SLICE_GAMES;
    if (!has_more && retention->expired > 0) {
        log_info("games deleted for their age (--keep-games): %" PRIu64, retention->expired);
        retention->expired = 0;
    }
    if (!has_more && slice.count > 0)
        store_save_clock(retention->store);
    retention->swept_up_to = has_more ? games[slice.count - 1].id : 0;
    int64_t rest = retention->keep_ms / 4;
    if (rest > SWEEP_PAUSE_MAX_MS)
        rest = SWEEP_PAUSE_MAX_MS;
    if (!events_add_after(retention->next_slice, has_more ? SLICE_PAUSE_MS : rest))
        log_error("cannot set a timer: games no longer expire");
}

Retention *retention_new(struct event_base *base, const Options *options, Store *store,
                         Lobby *lobby)
{
    Retention *retention = malloc(sizeof *retention);
    if (!retention)
        return NULL;
    *retention = (Retention){
        .store = store,
        .lobby = lobby,
        .max_games = options->max_games,
        .keep_ms = (int64_t)options->keep_games_seconds * SECOND_MS,
        .next_slice = evtimer_new(base, sweep_slice, retention),
    };
    if (retention->next_slice && events_add_after(retention->next_slice, 0))
        return retention;
    retention_free(retention);
    return NULL;
}

void retention_free(Retention *retention)
{
    if (retention)
        events_free(retention->next_slice);
    free(retention);
}

// Returns whether there was any to delete.
static bool delete_oldest_finished(Retention *retention, uint64_t wanted)
{
    Slice slice = {.lobby = retention->lobby,
                   .wanted = wanted < EVICTIONS_MAX ? (int)wanted : EVICTIONS_MAX};
    store_visit_finished(retention->store, take_unfollowed, &slice);
    for (int i = 0; i < slice.count; i++)
        store_delete(retention->store, slice.games[i].id);
    return slice.count > 0;
}

Refusal retention_make_room(Retention *retention)
{
    uint64_t stored = lobby_stored_games(retention->lobby);
    uint64_t max = retention->max_games;
    if (stored < max ||
        delete_oldest_finished(retention, stored - max + 1 + max / GAMES_PER_EXTRA_EVICTION))
        return GRANTED;
    return REFUSE(BUSY, "the store is full of games in use (--max-games)");
}
