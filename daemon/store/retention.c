#include "retention.h"

#include "log.h"
#include "numbers.h"

#include <inttypes.h>

enum {
    SLICE_GAMES = 256,
    SLICE_PAUSE_MS = 4,
    SWEEP_PAUSE_MAX_MS = 60 * 60 * 1000,
    TOUCH_INTERVAL_MAX_MS = 60 * 1000,

    // Evicting several of a large owner's games at once spreads the cost of the pages written.
    EVICTIONS_MAX = 64,
    GAMES_PER_EXTRA_EVICTION = 1000, // of one owner
    OWNERS_TRIED = 16,
    OWNER_SEARCH_WORK = 20,
    REPORT_INTERVAL_MS = 60 * 1000,
};

// Rows are gathered first and changed afterwards, because a visitor must not write.
typedef struct {
    const RoomTable *rooms;
    int wanted;
    int count;
    Row rows[SLICE_GAMES];
} Slice;

static bool take_any(void *context, Row row)
{
    Slice *slice = context;
    slice->rows[slice->count++] = row;
    return slice->count < slice->wanted;
}

static bool take_unfollowed(void *context, Row row)
{
    const Slice *slice = context;
    return room_table_find(slice->rooms, row.id) || take_any(context, row);
}

// A row's time may lag by so much, which spares a write each time that someone looks at the game.
static int64_t touch_interval_ms(const Retention *retention)
{
    return at_most(retention->keep_ms / 16, TOUCH_INTERVAL_MAX_MS);
}

void retention_touch(const Retention *retention, Row *row, int64_t now)
{
    if (row->touched > now - touch_interval_ms(retention))
        return;
    row->touched = now;
    store_touch(retention->writeback->store, row->id, now);
}

// Returns whether there is anything to log.
static bool settle(Deletions *deletions, const Store *store)
{
    if (deletions->uncommitted > 0 && !store_last_commit_failed(store))
        deletions->committed += deletions->uncommitted;
    deletions->uncommitted = 0;
    return deletions->committed > 0;
}

static void report(Deletions *deletions, const char *why)
{
    log_info("games deleted %s: %" PRIu64, why, deletions->committed);
    deletions->committed = 0;
}

void retention_report(Retention *retention, int64_t now)
{
    const Store *store = retention->writeback->store;
    if (settle(&retention->expired, store) && retention->swept_up_to == 0)
        report(&retention->expired, "for their age (--keep-games)");
    if (settle(&retention->evicted, store) && now >= retention->quiet_until) {
        report(&retention->evicted, "to make room (--max-games)");
        retention->quiet_until = now + REPORT_INTERVAL_MS;
    }
}

void retention_report_the_rest(Retention *retention)
{
    retention->swept_up_to = 0;
    retention_report(retention, retention->quiet_until);
}

static void finish_sweep(Retention *retention, int64_t now)
{
    Store *store = retention->writeback->store;
    if (store_count(store) > 0) // or games would never age on a quiet daemon that is always killed
        store_save_time(store, now, retention->writeback->clocks_end);
    retention->swept_up_to = 0;
    retention->next_slice_at = now + at_most(retention->keep_ms / 4, SWEEP_PAUSE_MAX_MS);
}

// It goes through the table by id. An index on the time would cost every move a second write.
void retention_sweep(Retention *retention, int64_t now)
{
    if (now < retention->next_slice_at)
        return;
    Store *store = retention->writeback->store;
    Slice slice = {.wanted = SLICE_GAMES};
    store_visit_after(store, retention->swept_up_to, take_any, &slice);
    for (Row *row = slice.rows; row < slice.rows + slice.count; row++) {
        const Room *room = room_table_find(retention->rooms, row->id);
        if (room) {
            if (room_has_player(room))
                retention_touch(retention, row, now); // or it could expire after a crash
        } else if (row->touched < now - retention->keep_ms - touch_interval_ms(retention)) {
            store_delete(store, row);
            retention->expired.uncommitted++;
        } else {
            store_make_evictable(store, row); // if a crash or an upgrade left that undone
        }
        retention->swept_up_to = row->id;
    }
    retention->next_slice_at = now + SLICE_PAUSE_MS;
    if (slice.count < SLICE_GAMES)
        finish_sweep(retention, now);
}

static void find_evictable_games(const Retention *retention, Owner owner, Slice *slice)
{
    Store *store = retention->writeback->store;
    int64_t extra = owner_counts_get(store_owner_counts(store), owner) / GAMES_PER_EXTRA_EVICTION;
    *slice = (Slice){.rooms = retention->rooms, .wanted = (int)at_most(1 + extra, EVICTIONS_MAX)};
    store_visit_evictable(store, owner, take_unfollowed, slice);
}

// An unfinished game is evicted only if it is listed first, that is, if no finished one is left.
static void evict(Retention *retention, const Slice *slice)
{
    for (int i = 0; i < slice->count && (i == 0 || slice->rows[i].state == ROW_FINISHED); i++) {
        store_delete(retention->writeback->store, &slice->rows[i]);
        retention->evicted.uncommitted++;
    }
}

// An unfinished game is evicted only for an asker that would still have fewer games than its owner.
// So an owner that has the most games, none of them finished, is refused.
Refusal retention_free_slot(Retention *retention, Owner asker, int64_t *work)
{
    if (writeback_game_count(retention->writeback) < retention->max_games)
        return GRANTED;
    const OwnerCounts *counts = store_owner_counts(retention->writeback->store);
    Slice slice;
    Owner owner = OWNER_NONE;
    for (int i = 0; i < OWNERS_TRIED && (owner = owner_counts_next_largest(counts, owner)); i++) {
        *work += OWNER_SEARCH_WORK;
        find_evictable_games(retention, owner, &slice);
        if (slice.count == 0)
            continue;
        if (slice.rows[0].state == ROW_FINISHED ||
            owner_counts_get(counts, owner) > owner_counts_get(counts, asker) + 1) {
            evict(retention, &slice);
            return GRANTED;
        }
        if (owner == asker)
            break;
    }
    // The asker may have too few games to be among the owners that were tried.
    find_evictable_games(retention, asker, &slice);
    if (slice.count == 0 || slice.rows[0].state != ROW_FINISHED)
        return REFUSE(BUSY, "the store is full of games in use (--max-games)");
    evict(retention, &slice);
    return GRANTED;
}
