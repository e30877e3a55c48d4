// The stored games: the only code, with schema.c, that knows SQL. The Store owns the database.
//
// Writes join one transaction, which store_commit ends. They report no errors: after the first
// failure the rest are skipped, and the commit says that none of them happened.
//
// Times are on the store's own clock, in milliseconds. It runs only while a daemon does, so neither
// a holiday nor a wrong date makes a game older.
#pragma once

#include "codec.h"
#include "owner_counts.h"

typedef struct Store Store;

// Whether a game may go to make room. The numbers are stored.
typedef enum {
    STANDING_IN_PLAY, // not in the index, so that a move writes nothing but its row
    STANDING_FINISHED,
    STANDING_LEFT, // unfinished, and nobody was there when it was last looked at
} Standing;

// What the store keeps about a game, beside the game itself.
typedef struct {
    uint64_t id;
    int64_t touched; // when it was last changed, or had a player
    Owner owner;     // who made it
    Standing standing;
    size_t record_size; // 0 until it is first written
} Row;

typedef bool RowVisitor(void *context, Row row);

// `path` NULL keeps the games in memory. Logs why and returns NULL on failure.
Store *store_open(const char *path, bool sync_fully);
void store_close(Store *store);

uint64_t store_identity(const Store *store);
int64_t store_saved_clock(const Store *store);
uint64_t store_count(const Store *store);
uint64_t store_error_count(const Store *store); // failed transactions and reads since opening
uint64_t store_size(const Store *store);        // in bytes, of the database and its write-ahead log
const Tally *store_tally(const Store *store);
uint64_t store_take_id(Store *store);

// If found, the caller owns *game, as record_read leaves it. A damaged game has a *row too.
LoadResult store_load(Store *store, uint64_t id, Game **game, Row *row);

// Sets *id to that of the private game with this code, if there is one.
LoadResult store_find_code(Store *store, const char *code, uint64_t *id);

// These show `visit` one row after another until it returns false: one owner's finished games and
// then those that were left, each from the oldest; and all games by id. It must not write.
void store_visit_spare(Store *store, Owner owner, RowVisitor *visit, void *context);
void store_visit_after(Store *store, uint64_t id, RowVisitor *visit, void *context);

// Adds or replaces the game's row, and brings the standing and the size in `row` up to date.
void store_write(Store *store, const Game *game, Standing standing, Row *row);
void store_touch(Store *store, uint64_t id, int64_t now);
void store_delete(Store *store, const Row *row);

// For a game that nobody follows: sees to it that store_visit_spare finds it.
void store_make_spare(Store *store, const Row *row);

// Promises that one store_write is all that comes before the next commit. If nothing is written
// yet, that statement is then a transaction by itself, which spares a BEGIN and a COMMIT.
void store_expect_one_write(Store *store);

void store_save_clock(Store *store, int64_t now);

// Each is about what the next commit holds.
bool store_has_writes(const Store *store);
bool store_has_deletions(const Store *store);

bool store_commit(Store *store);
bool store_last_commit_failed(const Store *store);

// A running total of what the calls above have cost, in units of about a microsecond.
int64_t store_work(const Store *store);
