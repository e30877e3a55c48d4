#include "writeback.h"

// The store's clock is saved with a change at most so often. A crash turns it back to that moment.
enum { CLOCK_SAVE_INTERVAL_MS = 1000 };

void writeback_mark_dirty(Writeback *writeback, WritebackEntry *entry)
{
    if (entry->in_dirty.list)
        return;
    list_append(&writeback->dirty, &entry->in_dirty);
    writeback->new_games += entry->row.record_size == 0;
    writeback->has_changes = true;
}

static void write_entry(Writeback *writeback, WritebackEntry *entry, int64_t now)
{
    writeback->new_games -= entry->row.record_size == 0;
    store_write(writeback->store, entry->game, &entry->row, now);
}

void writeback_release(Writeback *writeback, WritebackEntry *entry, int64_t now)
{
    if (entry->in_dirty.list)
        write_entry(writeback, entry, now);
    list_remove(&entry->in_dirty);
}

bool writeback_commit(Writeback *writeback, int64_t now)
{
    Store *store = writeback->store;
    for (ListNode *node = writeback->dirty.first; node; node = node->next)
        write_entry(writeback, CONTAINER_OF(node, WritebackEntry, in_dirty), now);
    if (writeback->has_changes && now >= store_saved_clock(store) + CLOCK_SAVE_INTERVAL_MS)
        store_save_clock(store, now);

    // A transaction of nothing but housekeeping can fail without anyone having lost anything.
    bool is_stored = store_commit(store) || !writeback->has_changes;
    writeback->has_changes = false;
    while (is_stored && writeback->dirty.first)
        list_pop(&writeback->dirty);
    return is_stored;
}

WritebackEntry *writeback_take_lost(Writeback *writeback)
{
    return CONTAINER_OF(list_pop(&writeback->dirty), WritebackEntry, in_dirty);
}

uint64_t writeback_game_count(const Writeback *writeback)
{
    return store_count(writeback->store) + writeback->new_games;
}
