#include "retention.h"

#include "log.h"

#include <inttypes.h>

enum {
    SLICE_GAMES = 256,
    SLICE_PAUSE_MS = 4,
    SWEEP_PAUSE_MAX_MS = 60 * 60 * 1000,
    TOUCH_INTERVAL_MAX_MS = 60 * 1000,

    // A big store makes room for several games at once, which share the pages that must be written.
    EVICTIONS_MAX = 64,
    GAMES_PER_EXTRA_EVICTION = 10000,
};

// Rows are gathered first and changed afterwards, because a visitor must not write.
typedef struct {
    const RoomTable *rooms;
    int wanted;
    int count;
    Row rows[SLICE_GAMES];
} Slice;

static int64_t smaller(int64_t one, int64_t other)
{
    return one < other ? one : other;
}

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
    return smaller(retention->keep_ms / 16, TOUCH_INTERVAL_MAX_MS);
}

void retention_touch(const Retention *retention, Row *row, int64_t now)
{
    if (row->touched > now - touch_interval_ms(retention))
        return;
    row->touched = now;
    store_touch(retention->writeback->store, row->id, now);
}

static void finish_sweep(Retention *retention, int64_t now)
{
    Store *store = retention->writeback->store;
    if (retention->expired > 0)
        log_info("games deleted for their age (--keep-games): %" PRIu64, retention->expired);
    if (store_count(store) > 0) // or games would never age on a quiet daemon that is always killed
        store_save_clock(store, now);
    retention->expired = retention->swept_up_to = 0;
    retention->next_slice_at = now + smaller(retention->keep_ms / 4, SWEEP_PAUSE_MAX_MS);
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
        if (room_table_find(retention->rooms, row->id)) {
            retention_touch(retention, row, now); // or after a crash it would look forgotten
        } else if (row->touched < now - retention->keep_ms - touch_interval_ms(retention)) {
            store_delete(store, row->id);
            retention->expired++;
        }
        retention->swept_up_to = row->id;
    }
    retention->next_slice_at = now + SLICE_PAUSE_MS;
    if (slice.count < SLICE_GAMES)
        finish_sweep(retention, now);
}

// Returns whether there was any to delete.
static bool delete_oldest_finished(Retention *retention, uint64_t wanted)
{
    Store *store = retention->writeback->store;
    Slice slice = {.rooms = retention->rooms,
                   .wanted = (int)smaller((int64_t)wanted, EVICTIONS_MAX)};
    store_visit_finished(store, take_unfollowed, &slice);
    for (int i = 0; i < slice.count; i++)
        store_delete(store, slice.rows[i].id);
    return slice.count > 0;
}

Refusal retention_make_room(Retention *retention)
{
    uint64_t stored = writeback_game_count(retention->writeback);
    uint64_t max = retention->max_games;
    if (stored < max ||
        delete_oldest_finished(retention, stored - max + 1 + max / GAMES_PER_EXTRA_EVICTION))
        return GRANTED;
    return REFUSE(BUSY, "the store is full of games in use (--max-games)");
}
