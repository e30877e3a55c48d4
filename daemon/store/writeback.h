// Group commit. However often a game changes in one iteration of the loop, it is written once, and
// all changes share one transaction. A Writeback borrows the store, and its entries.
#pragma once

#include "list.h"
#include "store.h"

// A game in memory, as the store sees it. Whoever owns the game owns this.
typedef struct {
    ListNode in_dirty;
    const Game *game;
    Row row;
    bool is_lost; // `row` describes a write that was rolled back
} WritebackEntry;

typedef struct {
    Store *store;
    List dirty;         // the entries that differ from their rows
    uint64_t new_games; // those of them that have no row yet
    bool has_changes;   // since the last commit, also in entries that were released
    bool saves_time;    // the next commit must hold the game time too
    // By when every clock has run out: in the games that were written, and in those not in memory.
    int64_t clocks_end;
    int64_t unloaded_clocks_end;
} Writeback;

void writeback_mark_dirty(Writeback *writeback, WritebackEntry *entry);

// For a game that was just loaded: it is dirty if its row may not be committed yet.
void writeback_adopt(Writeback *writeback, WritebackEntry *entry, int64_t now);

// Deletes the row of a game that is not in memory. Unlike housekeeping, it counts as a change.
void writeback_delete(Writeback *writeback, const Row *row);

// For a game that leaves memory: if it is dirty, it is written now, and committed with the rest.
void writeback_release(Writeback *writeback, WritebackEntry *entry, int64_t now);

// Returns false if changes were lost. The games that held them are then to be taken out of memory:
// writeback_take_lost returns one after another, and then NULL.
bool writeback_commit(Writeback *writeback, int64_t now);
WritebackEntry *writeback_take_lost(Writeback *writeback);

// The stored games, this iteration's new ones included.
uint64_t writeback_game_count(const Writeback *writeback);
