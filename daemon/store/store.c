#include "store.h"

#include "checkpointer.h"
#include "log.h"
#include "schema.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { VISIT_WORK = 1, WRITE_WORK = 8, LOAD_WORK = 30 }; // a load includes the replay

typedef enum {
    BEGIN,
    COMMIT,
    ROLLBACK,
    INSERT,
    UPDATE,
    UPDATE_STATE,
    TOUCH,
    MAKE_EVICTABLE,
    DELETE,
    SAVE_CLOCK,
    SELECT,
    FIND_CODE,
    LIST_EVICTABLE,
    LIST_AFTER,
    STATEMENT_COUNT
} Statement;

// OR FAIL spares SQLite a journal for each statement; any failure undoes the whole transaction.
static const char *const SQL[STATEMENT_COUNT] = {
    [BEGIN] = "BEGIN IMMEDIATE",
    [COMMIT] = "COMMIT",
    [ROLLBACK] = "ROLLBACK",
    [INSERT] = "INSERT OR FAIL INTO games VALUES (?1, ?2, ?3, ?4, ?5, nullif(?6, ''))",
    // Naming an indexed column costs a third more, even if its value stays.
    [UPDATE] = "UPDATE OR FAIL games SET touched = ?2, record = ?4 WHERE id = ?1",
    [UPDATE_STATE] =
        "UPDATE OR FAIL games SET touched = ?2, standing = ?3, record = ?4 WHERE id = ?1",
    [TOUCH] = "UPDATE games SET touched = ?2 WHERE id = ?1",
    [MAKE_EVICTABLE] = "UPDATE games SET standing = ?2, owner = ?3 WHERE id = ?1",
    [DELETE] = "DELETE FROM games WHERE id = ?",
    [SAVE_CLOCK] = "UPDATE store SET clock = ?1, clocks_end = ?2",
    [SELECT] = "SELECT id, touched, standing, owner, record FROM games WHERE id = ?",
    [FIND_CODE] = "SELECT id FROM games WHERE code = ?",
    [LIST_EVICTABLE] = ("SELECT id, touched, standing, owner FROM games INDEXED BY spare_games "
                        "WHERE owner = ? AND owner AND standing ORDER BY standing, id"),
    [LIST_AFTER] = "SELECT id, touched, standing, owner FROM games WHERE id > ? ORDER BY id",
};

struct Store {
    sqlite3 *db;
    Checkpointer *checkpointer; // NULL if the database is in memory
    sqlite3_stmt *statements[STATEMENT_COUNT];
    enum { IDLE, WRITING, FAILED } transaction;
    bool is_autocommit; // see store_expect_one_write
    bool has_deletions;
    bool is_failing; // the last commit failed, and that has been logged
    sqlite3_int64 identity;
    sqlite3_int64 clock;           // as last written
    sqlite3_int64 committed_clock; // for a roll-back
    sqlite3_int64 clocks_end;      // when it was opened
    sqlite3_int64 last_id;
    int64_t work;
    uint64_t errors;
    OwnerCounts counts;
    uint8_t blob[BLOB_MAX_SIZE]; // what a writing statement is bound to
};

static Owner owner_in(sqlite3_stmt *query, int column)
{
    return (Owner)((uint64_t)sqlite3_column_int64(query, column) % OWNER_COUNT);
}

static bool count_games(Store *store)
{
    sqlite3_stmt *query;
    if (sqlite3_prepare_v2(store->db, "SELECT owner FROM games", -1, &query, NULL) != SQLITE_OK)
        return false;
    while (sqlite3_step(query) == SQLITE_ROW)
        owner_counts_add(&store->counts, owner_in(query, 0), 1);
    owner_counts_commit(&store->counts);
    return sqlite3_finalize(query) == SQLITE_OK;
}

static bool prepare(Store *store)
{
    for (int i = 0; i < STATEMENT_COUNT; i++)
        if (sqlite3_prepare_v3(store->db, SQL[i], -1, SQLITE_PREPARE_PERSISTENT,
                               &store->statements[i], NULL) != SQLITE_OK)
            return false;
    return schema_ask(store->db, "SELECT identity FROM store", &store->identity) &&
           schema_ask(store->db, "SELECT clock FROM store", &store->clock) &&
           schema_ask(store->db, "SELECT clocks_end FROM store", &store->clocks_end) &&
           count_games(store) &&
           schema_ask(store->db,
                      "SELECT max(ifnull((SELECT max(id) FROM games), 0),"
                      "           ifnull((SELECT max(id) FROM last_deleted), 0))",
                      &store->last_id);
}

Store *store_open(const char *path, bool sync_fully)
{
    Store *store = calloc(1, sizeof *store);
    if (!store) {
        log_error("out of memory");
        return NULL;
    }
    const char *name = path ? path : ":memory:";
    store->db = schema_open(name, sync_fully);
    bool is_ready = store->db && (prepare(store) || log_failure("%s is damaged: %s", name,
                                                                sqlite3_errmsg(store->db)));
    if (is_ready && path)
        store->checkpointer = checkpointer_start(store->db);
    store->committed_clock = store->clock;
    if (is_ready && (!path || store->checkpointer))
        return store;
    store_close(store);
    return NULL;
}

void store_close(Store *store)
{
    if (!store)
        return;
    checkpointer_stop(store->checkpointer);
    for (int i = 0; i < STATEMENT_COUNT; i++)
        sqlite3_finalize(store->statements[i]);
    if (sqlite3_close(store->db) != SQLITE_OK)
        log_error("cannot close the database: %s", sqlite3_errmsg(store->db));
    free(store);
}

uint64_t store_count(const Store *store)
{
    return store->counts.total;
}

uint64_t store_error_count(const Store *store)
{
    return store->errors +
           (store->checkpointer ? checkpointer_error_count(store->checkpointer) : 0);
}

static uint64_t file_size(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 ? (uint64_t)file.st_size : 0;
}

uint64_t store_size(const Store *store)
{
    const char *path = sqlite3_db_filename(store->db, "main"); // empty if it is in memory
    return path && *path ? file_size(path) + file_size(sqlite3_filename_wal(path)) : 0;
}

const OwnerCounts *store_owner_counts(const Store *store)
{
    return &store->counts;
}

int64_t store_work(const Store *store)
{
    return store->work;
}

uint64_t store_identity(const Store *store)
{
    return (uint64_t)store->identity;
}

int64_t store_saved_time(const Store *store)
{
    return store->clock;
}

int64_t store_clocks_end(const Store *store)
{
    return store->clocks_end;
}

uint64_t store_take_id(Store *store)
{
    return (uint64_t)++store->last_id;
}

static bool bind_number(Store *store, Statement statement, int parameter, int64_t value)
{
    return sqlite3_bind_int64(store->statements[statement], parameter, value) == SQLITE_OK;
}

// SQLite reads `text` when the statement runs.
static bool bind_text(Store *store, Statement statement, int parameter, const char *text)
{
    return sqlite3_bind_text(store->statements[statement], parameter, text, -1, SQLITE_STATIC) ==
           SQLITE_OK;
}

static void fail_transaction(Store *store)
{
    checkpointer_check_sync(store->db, sqlite3_extended_errcode(store->db));
    if (!store->is_failing)
        log_error("cannot store games: %s", sqlite3_errmsg(store->db));
    store->errors++;
    store->is_failing = true;
    store->transaction = FAILED;
}

static void finish_reading(Store *store, Statement statement)
{
    if (sqlite3_reset(store->statements[statement]) == SQLITE_OK)
        return;
    store->errors++;
    log_error("cannot read games: %s", sqlite3_errmsg(store->db));
    // Some errors take the open transaction with them.
    if (store->transaction == WRITING && sqlite3_get_autocommit(store->db))
        fail_transaction(store);
}

static Row read_row(sqlite3_stmt *query)
{
    return (Row){.id = (uint64_t)sqlite3_column_int64(query, 0),
                 .touched = sqlite3_column_int64(query, 1),
                 .state = (RowState)sqlite3_column_int(query, 2),
                 .owner = owner_in(query, 3)};
}

static LoadResult read_game(sqlite3_stmt *query, Game **game, Row *row)
{
    *row = read_row(query);
    const uint8_t *blob = sqlite3_column_blob(query, 4);
    if (!blob && sqlite3_errcode(sqlite3_db_handle(query)) == SQLITE_NOMEM)
        return LOAD_FAILED;
    row->blob_size = (size_t)sqlite3_column_bytes(query, 4);
    return codec_decode(blob, row->blob_size, game);
}

LoadResult store_load(Store *store, uint64_t id, Game **game, Row *row)
{
    if (id == 0 || id > INT64_MAX)
        return LOAD_MISSING;
    if (!bind_number(store, SELECT, 1, (int64_t)id))
        return LOAD_FAILED;

    store->work += LOAD_WORK;
    int step = sqlite3_step(store->statements[SELECT]);
    LoadResult result = step == SQLITE_DONE ? LOAD_MISSING : LOAD_FAILED;
    if (step == SQLITE_ROW)
        result = read_game(store->statements[SELECT], game, row);
    if (result == LOAD_FOUND)
        (*game)->id = id;
    finish_reading(store, SELECT);
    return result;
}

LoadResult store_find_code(Store *store, const char *code, uint64_t *id)
{
    if (!bind_text(store, FIND_CODE, 1, code))
        return LOAD_FAILED;
    store->work += WRITE_WORK;
    int step = sqlite3_step(store->statements[FIND_CODE]);
    if (step == SQLITE_ROW)
        *id = (uint64_t)sqlite3_column_int64(store->statements[FIND_CODE], 0);
    finish_reading(store, FIND_CODE);
    if (step == SQLITE_ROW)
        return LOAD_FOUND;
    return step == SQLITE_DONE ? LOAD_MISSING : LOAD_FAILED;
}

static void visit_rows(Store *store, Statement statement, RowVisitor *visit, void *context)
{
    sqlite3_stmt *query = store->statements[statement];
    bool wants_more = true;
    for (; wants_more && sqlite3_step(query) == SQLITE_ROW; store->work += VISIT_WORK)
        wants_more = visit(context, read_row(query));
    finish_reading(store, statement);
}

void store_visit_evictable(Store *store, Owner owner, RowVisitor *visit, void *context)
{
    if (bind_number(store, LIST_EVICTABLE, 1, owner))
        visit_rows(store, LIST_EVICTABLE, visit, context);
}

void store_visit_after(Store *store, uint64_t id, RowVisitor *visit, void *context)
{
    if (bind_number(store, LIST_AFTER, 1, (int64_t)id))
        visit_rows(store, LIST_AFTER, visit, context);
}

static bool run(Store *store, Statement statement)
{
    bool done = sqlite3_step(store->statements[statement]) == SQLITE_DONE;
    return sqlite3_reset(store->statements[statement]) == SQLITE_OK && done;
}

// Returns how many rows changed.
static int write_row(Store *store, Statement statement, bool is_bound)
{
    store->work += WRITE_WORK;
    if (store->transaction == FAILED)
        return 0;
    bool must_begin = store->transaction == IDLE && !store->is_autocommit;
    if (!is_bound || (must_begin && !run(store, BEGIN)) || !run(store, statement)) {
        fail_transaction(store);
        return 0;
    }
    store->transaction = WRITING;
    return sqlite3_changes(store->db);
}

static int write_game(Store *store, Statement statement, const Game *game, const Row *row)
{
    return write_row(store, statement,
                     bind_number(store, statement, 1, (int64_t)game->id) &&
                         bind_number(store, statement, 2, row->touched) &&
                         bind_number(store, statement, 3, row->state) &&
                         (statement != INSERT || (bind_number(store, statement, 5, row->owner) &&
                                                  bind_text(store, statement, 6, game->code))) &&
                         sqlite3_bind_blob(store->statements[statement], 4, store->blob,
                                           (int)row->blob_size, SQLITE_STATIC) == SQLITE_OK);
}

void store_write(Store *store, const Game *game, RowState state, Row *row)
{
    bool is_new = row->blob_size == 0;
    Statement update = state == row->state ? UPDATE : UPDATE_STATE;
    row->state = state;
    row->blob_size = codec_encode(game, row->blob_size, store->blob);
    if (is_new)
        owner_counts_add(&store->counts, row->owner, write_game(store, INSERT, game, row));
    else if (write_game(store, update, game, row) == 0)
        write_game(store, INSERT, game, row); // another program deleted the row: restore it
}

void store_make_evictable(Store *store, const Row *row)
{
    if (row->state != ROW_IN_PLAY && row->owner != OWNER_NONE)
        return;
    RowState state = row->state == ROW_IN_PLAY ? ROW_ABANDONED : row->state;
    write_row(store, MAKE_EVICTABLE,
              bind_number(store, MAKE_EVICTABLE, 1, (int64_t)row->id) &&
                  bind_number(store, MAKE_EVICTABLE, 2, state) &&
                  bind_number(store, MAKE_EVICTABLE, 3, owner_or_unknown(row->owner)));
}

void store_touch(Store *store, uint64_t id, int64_t now)
{
    write_row(store, TOUCH,
              bind_number(store, TOUCH, 1, (int64_t)id) && bind_number(store, TOUCH, 2, now));
}

void store_delete(Store *store, const Row *row)
{
    int deleted = write_row(store, DELETE, bind_number(store, DELETE, 1, (int64_t)row->id));
    owner_counts_add(&store->counts, row->owner, -deleted);
    store->has_deletions = true;
}

void store_expect_one_write(Store *store)
{
    store->is_autocommit = store->transaction == IDLE;
}

void store_save_time(Store *store, int64_t now, int64_t clocks_end)
{
    store->clock = now;
    write_row(store, SAVE_CLOCK,
              bind_number(store, SAVE_CLOCK, 1, now) &&
                  bind_number(store, SAVE_CLOCK, 2, clocks_end));
}

bool store_has_writes(const Store *store)
{
    return store->transaction != IDLE;
}

bool store_has_deletions(const Store *store)
{
    return store->has_deletions;
}

bool store_last_commit_failed(const Store *store)
{
    return store->is_failing;
}

int64_t store_sync_when_due(Store *store, int64_t monotonic)
{
    return store->checkpointer ? checkpointer_sync_when_due(store->checkpointer, monotonic)
                               : INT64_MAX;
}

static void roll_back(Store *store)
{
    if (!sqlite3_get_autocommit(store->db) && !run(store, ROLLBACK))
        log_error("cannot roll back: %s", sqlite3_errmsg(store->db));
    owner_counts_roll_back(&store->counts);
    store->clock = store->committed_clock;
}

bool store_commit(Store *store)
{
    if (store->transaction == IDLE)
        return true;
    if (store->transaction == WRITING && !store->is_autocommit && !run(store, COMMIT))
        fail_transaction(store);

    bool stored = store->transaction == WRITING;
    store->transaction = IDLE;
    store->has_deletions = store->is_autocommit = false;
    if (!stored)
        roll_back(store);
    if (store->checkpointer)
        checkpointer_after_commit(store->checkpointer, stored);
    if (!stored)
        return false;
    if (store->is_failing)
        log_warn("storing games works again");
    store->is_failing = false;
    store->committed_clock = store->clock;
    owner_counts_commit(&store->counts);
    return true;
}
