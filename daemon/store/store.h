// The stored games: the only code, with schema.c, that knows SQL. The Store owns the database.
//
// Writes join one transaction, which store_commit ends. They report no errors: after the first
// failure the rest are skipped, and the commit says that none of them happened.
//
// A move updates its row in place and no index. Only a game that is finished or abandoned enters
// the index by owner, which eviction uses.
//
// Times are game time (game_time.h), so neither downtime nor a wrong date makes a game older.
#pragma once

#include "codec.h"
#include "owner_counts.h"

typedef struct Store Store;

// Whether a game may be evicted. The numbers are stored, in the column `standing`.
typedef enum {
    ROW_IN_PLAY, // not in the index, so that a move writes nothing but its row
    ROW_FINISHED,
    ROW_ABANDONED, // unfinished, and without followers when it was last checked
} RowState;

// What the store keeps about a game, beside the game itself.
typedef struct {
    uint64_t id;
    int64_t touched; // when it was last changed, or had a player
    Owner owner;     // who made it
    RowState state;
    size_t blob_size; // 0 until it is first written
} Row;

typedef bool RowVisitor(void *context, Row row);

// `path` NULL keeps the games in memory. Logs why and returns NULL on failure.
Store *store_open(const char *path, bool sync_fully);
void store_close(Store *store);

uint64_t store_identity(const Store *store);
int64_t store_saved_time(const Store *store);
int64_t store_clocks_end(const Store *store); // as it was saved before this start
uint64_t store_count(const Store *store);
uint64_t store_error_count(const Store *store); // failed transactions and reads since opening
uint64_t store_size(const Store *store);        // in bytes, of the database and its write-ahead log
const OwnerCounts *store_owner_counts(const Store *store);
uint64_t store_take_id(Store *store);

// If found, the caller owns *game, as codec_decode leaves it. A damaged game has a *row too.
LoadResult store_load(Store *store, uint64_t id, Game **game, Row *row);

// Sets *id to that of the private game with this code, if there is one.
LoadResult store_find_code(Store *store, const char *code, uint64_t *id);

// These show `visit` one row after another until it returns false: one owner's finished games and
// then the abandoned ones, each from the oldest; and all games by id. It must not write.
void store_visit_evictable(Store *store, Owner owner, RowVisitor *visit, void *context);
void store_visit_after(Store *store, uint64_t id, RowVisitor *visit, void *context);

// Adds or replaces the game's row, and brings the state and the size in `row` up to date.
void store_write(Store *store, const Game *game, RowState state, Row *row);
void store_touch(Store *store, uint64_t id, int64_t now);
void store_delete(Store *store, const Row *row);

// Adds a game that nobody follows to the index that store_visit_evictable reads.
void store_make_evictable(Store *store, const Row *row);

// Promises that one store_write is all that comes before the next commit. If nothing is written
// yet, that statement is then a transaction by itself, which spares a BEGIN and a COMMIT.
void store_expect_one_write(Store *store);

// No stored game's clock runs beyond `clocks_end`.
void store_save_time(Store *store, int64_t now, int64_t clocks_end);

// Both describe the open transaction.
bool store_has_writes(const Store *store);
bool store_has_deletions(const Store *store);

bool store_commit(Store *store);
bool store_last_commit_failed(const Store *store);
int64_t store_sync_when_due(Store *store, int64_t monotonic); // see checkpointer_sync_when_due

// A running total of what the calls above have cost, in units of about a microsecond.
int64_t store_work(const Store *store);
