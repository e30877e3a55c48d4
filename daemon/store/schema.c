#include "schema.h"

#include "log.h"

#include <string.h>
#include <sys/stat.h>

enum {
    APPLICATION_ID = 0x54545444, // "TTTD"
    BUSY_TIMEOUT_MS = 100,       // for an operator's own writes; the loop stands still meanwhile
};

// Entry N takes a database from version N to N + 1. Append to it; never edit a released entry.
static const char *const MIGRATIONS[] = {
    "CREATE TABLE games (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  touched INTEGER NOT NULL,  -- last changed or followed, in ms since 1970\n"
    "  finished INTEGER NOT NULL, -- whether the round is over\n"
    "  record BLOB NOT NULL       -- daemon/record.h gives its format\n"
    ");"
    "CREATE INDEX finished_games ON games (touched) WHERE finished;"
    // An id is never used again, even if the newest game is deleted. AUTOINCREMENT would promise
    // the same, at the cost of one more page written for every new game.
    "CREATE TABLE last_deleted (id INTEGER NOT NULL);"
    "INSERT INTO last_deleted VALUES (0);"
    "CREATE TRIGGER remember_last_id AFTER DELETE ON games\n"
    "WHEN NOT EXISTS (SELECT 1 FROM games WHERE id > old.id)\n"
    "BEGIN UPDATE last_deleted SET id = max(id, old.id); END;",

    // From here on `touched` is in game time, which stands still while no daemon runs.
    // It starts at the newest games' latest timestamp, so that no game ages by the upgrade.
    "CREATE TABLE store (\n"
    "  identity INTEGER NOT NULL, -- random, and never 0\n"
    "  clock INTEGER NOT NULL     -- in ms; runs only while a daemon does\n"
    ");"
    "INSERT INTO store SELECT random() | 1,\n"
    "  max(0, min(ifnull(max(touched), 0), strftime('%s', 'now') * 1000))\n"
    "  FROM (SELECT touched FROM games ORDER BY id DESC LIMIT 1000);"
    // The old rows get their owner, and so enter the index, in the first sweep rather than here: a
    // million of them would hold the start up for seconds. store.h explains both columns.
    "DROP INDEX finished_games;"
    "ALTER TABLE games RENAME COLUMN finished TO standing;"
    "ALTER TABLE games ADD COLUMN owner INTEGER NOT NULL DEFAULT 0;"
    "CREATE INDEX spare_games ON games (owner, standing) WHERE owner AND standing;"
    "ALTER TABLE games ADD COLUMN code TEXT;"
    "CREATE INDEX private_games ON games (code) WHERE code IS NOT NULL;",

    // The blobs of version 3 have endings, levels and rules that an older daemon would misread.
    // No player's clock runs beyond clocks_end, which is in game time.
    "ALTER TABLE store ADD COLUMN clocks_end INTEGER NOT NULL DEFAULT 0;",
};

// A commit writes whole pages and a row is about 90 bytes, so pages are small. Smaller still would
// slow the start, which reads each with a call of its own. The write-ahead log stays under 8 MiB
// (checkpointer.c), and is cut back to that if a long reader made it grow.
static const char SETTINGS[] = "PRAGMA page_size = 2048;"
                               "PRAGMA journal_mode = WAL;"
                               "PRAGMA journal_size_limit = 8388608;"
                               "PRAGMA fullfsync = ON;" // macOS's fsync stops at the drive's cache
                               "PRAGMA secure_delete = FAST;"
                               "PRAGMA temp_store = MEMORY";

#define CURRENT_VERSION ((int)COUNT_OF(MIGRATIONS))

static bool run(sqlite3 *db, const char *sql)
{
    return sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK;
}

bool schema_ask(sqlite3 *db, const char *sql, sqlite3_int64 *answer)
{
    sqlite3_stmt *query;
    if (sqlite3_prepare_v2(db, sql, -1, &query, NULL) != SQLITE_OK)
        return false;
    bool answered = sqlite3_step(query) == SQLITE_ROW;
    if (answered)
        *answer = sqlite3_column_int64(query, 0);
    return sqlite3_finalize(query) == SQLITE_OK && answered;
}

static bool refuse(sqlite3 *db, const char *path)
{
    int code = sqlite3_errcode(db);
    if (code == SQLITE_NOTADB)
        return log_failure("%s is damaged or not a tictactoe database: %s", path,
                           sqlite3_errmsg(db));
    if (code == SQLITE_CORRUPT)
        return log_failure("%s is damaged: %s; restore a backup, or move it away", path,
                           sqlite3_errmsg(db));
    bool from_system =
        (code == SQLITE_CANTOPEN || code == SQLITE_IOERR) && sqlite3_system_errno(db);
    return log_failure("cannot use %s: %s", path,
                       from_system ? strerror(sqlite3_system_errno(db)) : sqlite3_errmsg(db));
}

// SQLite reads the missing end of a page as zeros, and its check may pass them. A checkpoint that
// was cut off can leave part of a page too, but then the log has the whole.
static bool is_cut_short(sqlite3 *db, sqlite3_int64 page_size)
{
    const char *name = sqlite3_db_filename(db, "main");
    struct stat file;
    if (!name || stat(name, &file) != 0 || file.st_size % page_size == 0)
        return false;
    return stat(sqlite3_filename_wal(name), &file) != 0 || file.st_size == 0;
}

// Reads only.
static bool inspect(sqlite3 *db, const char *path, sqlite3_int64 *version)
{
    sqlite3_int64 application;
    sqlite3_int64 objects;
    if (!schema_ask(db, "PRAGMA application_id", &application) ||
        !schema_ask(db, "PRAGMA user_version", version) ||
        !schema_ask(db, "SELECT count(*) FROM sqlite_schema", &objects))
        return refuse(db, path);

    bool empty = application == 0 && *version == 0 && objects == 0;
    if (!empty && (application != APPLICATION_ID || *version < 1))
        return log_failure("%s is not a tictactoe database; move it away, or use --state-dir",
                           path);
    if (*version > CURRENT_VERSION)
        return log_failure("%s is from a newer tictactoed (format version %lld, this one reads up "
                           "to %d); upgrade, or use --state-dir",
                           path, *version, CURRENT_VERSION);

    sqlite3_int64 is_ok;
    sqlite3_int64 page_size;
    if (!schema_ask(db, "SELECT quick_check = 'ok' FROM pragma_quick_check LIMIT 1", &is_ok) ||
        !schema_ask(db, "PRAGMA page_size", &page_size))
        return refuse(db, path);
    return (is_ok && !is_cut_short(db, page_size)) ||
           log_failure("%s is damaged; restore a backup, or move it away", path);
}

static bool migrate(sqlite3 *db, int version)
{
    if (version == CURRENT_VERSION)
        return true;
    if (!run(db, "BEGIN IMMEDIATE"))
        return false;
    for (; version < CURRENT_VERSION; version++)
        if (!run(db, MIGRATIONS[version]))
            return false;
    char stamp[128];
    text_format(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                APPLICATION_ID, CURRENT_VERSION);
    return run(db, stamp);
}

static bool checkpoint_on_close(sqlite3 *db, bool wanted)
{
    return sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !wanted, NULL) == SQLITE_OK;
}

static bool prepare(sqlite3 *db, const char *path, bool sync_fully)
{
    // Even closing would write to a file that turns out not to be ours.
    if (!checkpoint_on_close(db, false) || sqlite3_busy_timeout(db, BUSY_TIMEOUT_MS) != SQLITE_OK)
        return refuse(db, path);
    sqlite3_int64 version = 0;
    if (!inspect(db, path, &version))
        return false;
    if (sqlite3_db_readonly(db, "main"))
        return log_failure("cannot use %s: it is not writable", path);

    bool ready =
        run(db, SETTINGS) &&
        run(db, sync_fully ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL") &&
        migrate(db, (int)version) && checkpoint_on_close(db, true);
    return ready || refuse(db, path);
}

sqlite3 *schema_open(const char *path, bool sync_fully)
{
    // No connection is shared between threads, and without statistics the allocator needs no lock.
    // A second call is refused, and does no harm.
    (void)sqlite3_config(SQLITE_CONFIG_MULTITHREAD);
    (void)sqlite3_config(SQLITE_CONFIG_MEMSTATUS, false);
    sqlite3 *db;
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    bool opened = sqlite3_open_v2(path, &db, flags, NULL) == SQLITE_OK || refuse(db, path);
    if (opened && prepare(db, path, sync_fully))
        return db;
    sqlite3_close(db);
    return NULL;
}
