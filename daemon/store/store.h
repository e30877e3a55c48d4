// The stored games. The Store owns the database; a loaded Game is the caller's.
//
// Writes join one transaction, which store_commit ends. They report no errors: after the first
// failure the rest are skipped, and the commit says that none of them happened.
// Times are on the store's own clock, in milliseconds. It runs only while a daemon does.
#pragma once

#include "game.h"

typedef struct Store Store;

typedef enum { LOAD_FOUND, LOAD_MISSING, LOAD_DAMAGED, LOAD_FAILED } LoadResult;

typedef struct {
    uint64_t id;
    int64_t touched;
} StoredGame;

typedef bool StoreVisitor(void *context, StoredGame game);

// `path` NULL keeps the games in memory. Logs why and returns NULL on failure.
Store *store_open(const char *path, bool sync_fully);
void store_close(Store *store);

uint64_t store_count(const Store *store);
uint64_t store_identity(const Store *store);
int64_t store_now(const Store *store);
uint64_t store_take_id(Store *store);

LoadResult store_load(Store *store, uint64_t id, Game **game, int64_t *touched);

// These show `visit` one game after another until it returns false: the finished ones from the
// least recently touched, and all of them by id. It must not write.
void store_visit_finished(Store *store, StoreVisitor *visit, void *context);
void store_visit_after(Store *store, uint64_t id, StoreVisitor *visit, void *context);

void store_insert(Store *store, const Game *game, int64_t now);
void store_update(Store *store, const Game *game, int64_t now);
void store_touch(Store *store, uint64_t id, int64_t now);
void store_delete(Store *store, uint64_t id);
void store_save_clock(Store *store);

bool store_has_writes(const Store *store);
bool store_commit(Store *store);
