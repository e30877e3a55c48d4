// Deletes stored games. A game expires when it has been idle for --keep-games, and at --max-games
// games are evicted from the owner that has the most. Expiry sweeps the table in small slices. A
// game that is in memory is never deleted.
// A Retention borrows all that it points to.
#pragma once

#include "room_table.h"
#include "writeback.h"

// Deletions that are not logged yet.
typedef struct {
    uint64_t uncommitted;
    uint64_t committed;
} Deletions;

typedef struct {
    const Writeback *writeback;
    const RoomTable *rooms;
    uint64_t max_games;
    int64_t keep_ms;

    int64_t next_slice_at;
    uint64_t swept_up_to; // the id at which the sweep goes on; 0 between sweeps
    Deletions expired;
    Deletions evicted;
    int64_t quiet_until; // evictions are logged once a minute
} Retention;

// Deletes a slice's worth of expired games, if next_slice_at has come.
void retention_sweep(Retention *retention, int64_t now);

// Notes that a player is at a game, so that its age counts from now.
void retention_touch(const Retention *retention, Row *row, int64_t now);

// If the store is full, evicts games so that `asker` can add one. It returns GRANTED or BUSY, and
// adds the cost of the search to *work, in the units of store_work.
Refusal retention_free_slot(Retention *retention, Owner asker, int64_t *work);

// Call it after each commit. It logs how many games are really gone.
void retention_report(Retention *retention, int64_t now);
void retention_report_the_rest(Retention *retention); // when the daemon stops
