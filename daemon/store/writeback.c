#include "writeback.h"

#include "game_time.h"
#include "numbers.h"

// Game time is saved with a change at least so often. A crash sets it back to that moment.
enum { CLOCK_SAVE_INTERVAL_MS = 1000 };

void writeback_mark_dirty(Writeback *writeback, WritebackEntry *entry)
{
    if (entry->in_dirty.list)
        return;
    list_append(&writeback->dirty, &entry->in_dirty);
    writeback->new_games += entry->row.blob_size == 0;
    writeback->has_changes = true;
}

// After a crash, a running clock's turn must not seem to have begun later than the restart.
static bool needs_time_saved(const Game *game)
{
    return game_time_out_at(game) < INT64_MAX;
}

// Late enough that a time beyond the time-out is saved, also if an outage holds the clock.
static void extend_to_time_out(int64_t *end, const Game *game)
{
    if (needs_time_saved(game))
        *end = at_least(*end, game_time_out_at(game) + RECONNECT_GRACE_MS + CLOCK_SAVE_INTERVAL_MS);
}

// The row gets the state `unfinished` unless the round is over.
static void write_entry(Writeback *writeback, WritebackEntry *entry, RowState unfinished,
                        int64_t now)
{
    writeback->new_games -= entry->row.blob_size == 0;
    entry->row.touched = now;
    writeback->saves_time |= needs_time_saved(entry->game);
    extend_to_time_out(&writeback->clocks_end, entry->game);
    RowState state = game_phase(entry->game) == PHASE_OVER ? ROW_FINISHED : unfinished;
    store_write(writeback->store, entry->game, state, &entry->row);
}

void writeback_adopt(Writeback *writeback, WritebackEntry *entry, int64_t now)
{
    // The row may have been written earlier in this iteration, when the game last left memory.
    if (writeback->has_changes && entry->row.touched == now)
        writeback_mark_dirty(writeback, entry);
}

void writeback_release(Writeback *writeback, WritebackEntry *entry, int64_t now)
{
    if (entry->is_lost) // what is stored is an earlier state, with a clock of its own
        writeback->unloaded_clocks_end = writeback->clocks_end;
    extend_to_time_out(&writeback->unloaded_clocks_end, entry->game);
    if (entry->in_dirty.list)
        write_entry(writeback, entry, ROW_ABANDONED, now);
    else if (!entry->is_lost)
        store_make_evictable(writeback->store, &entry->row);
    list_remove(&entry->in_dirty);
}

void writeback_delete(Writeback *writeback, const Row *row)
{
    store_delete(writeback->store, row);
    writeback->has_changes = true;
}

bool writeback_commit(Writeback *writeback, int64_t now)
{
    Store *store = writeback->store;
    writeback->saves_time |=
        writeback->has_changes && now >= store_saved_time(store) + CLOCK_SAVE_INTERVAL_MS;
    const WritebackEntry *first = CONTAINER_OF(writeback->dirty.first, WritebackEntry, in_dirty);
    if (first && !first->in_dirty.next && !writeback->saves_time && !needs_time_saved(first->game))
        store_expect_one_write(store);
    for (ListNode *node = writeback->dirty.first; node; node = node->next)
        write_entry(writeback, CONTAINER_OF(node, WritebackEntry, in_dirty), ROW_IN_PLAY, now);
    if (writeback->saves_time)
        store_save_time(store, now, writeback->clocks_end);

    // If the transaction held only housekeeping, such as timestamps, its failure loses no change.
    bool is_stored = store_commit(store) || !writeback->has_changes;
    writeback->has_changes = writeback->saves_time = false;
    while (is_stored && writeback->dirty.first)
        list_pop(&writeback->dirty);
    return is_stored;
}

WritebackEntry *writeback_take_lost(Writeback *writeback)
{
    WritebackEntry *entry = CONTAINER_OF(list_pop(&writeback->dirty), WritebackEntry, in_dirty);
    if (entry)
        entry->is_lost = true;
    return entry;
}

uint64_t writeback_game_count(const Writeback *writeback)
{
    return store_count(writeback->store) + writeback->new_games;
}
