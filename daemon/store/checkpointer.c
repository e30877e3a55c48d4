#include "checkpointer.h"

#include "log.h"
#include "numbers.h"
#include "schema.h"
#include "thread.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// The log's length in frames of 2 KiB. The limit fits in schema.c's journal_size_limit.
enum { RESERVE_EVERY = 256, BULK_AT = 2800, CATCH_UP_AT = 3700, LIMIT = 3900 };

// From SQLite's "WAL-mode File Format": the size of a block of the log's index, and which word of
// the first block is nBackfill, the number of frames that are copied.
enum { INDEX_BLOCK_SIZE = 32768, BACKFILL_WORD = 24 };

enum { SYNC_DELAY_MS = 1000 }; // so that a busy daemon's commits share a sync

struct Checkpointer {
    sqlite3 *loop_db;
    sqlite3 *own_db;
    pthread_t thread;
    int frames;      // in the log, after the last commit
    int seen_frames; // the same, when the loop last found the thread idle
    int file_frames; // how many the log's file is known to hold without growing
    int logged_result;
    bool is_unsynced; // a commit is newer than the last request for a sync
    int64_t sync_at;  // INT64_MAX if none is due
    atomic_uint errors;

    // The thread's while it is busy, and otherwise the loop's.
    int copied; // frames, as of the last checkpoint
    int result;

    pthread_mutex_t lock; // for changing these three
    pthread_cond_t changed;
    atomic_bool is_busy; // with a checkpoint
    atomic_bool must_sync;
    atomic_bool is_stopping;
};

// `which` is the file control that asks for the database or for its log.
static sqlite3_file *file_of(sqlite3 *db, int which)
{
    sqlite3_file *file = NULL;
    (void)sqlite3_file_control(db, "main", which, &file); // both are open
    return file;
}

void checkpointer_check_sync(sqlite3 *db, int result)
{
    if (result != SQLITE_IOERR_FSYNC && result != SQLITE_IOERR_DIR_FSYNC)
        return;
    // The index outlives this process if a backup has it open, so it must not say what is copied.
    sqlite3_file *file = file_of(db, SQLITE_FCNTL_FILE_POINTER);
    volatile void *index = NULL;
    if (file->pMethods->xShmMap(file, 0, INDEX_BLOCK_SIZE, false, &index) == SQLITE_OK && index)
        ((volatile uint32_t *)index)[BACKFILL_WORD] = 0;
    log_and_exit("the disk failed to sync the database; stopping, so that the next start recovers "
                 "it from its log");
}

static void note_result(Checkpointer *checkpointer, sqlite3 *db, int result)
{
    checkpointer_check_sync(db, result);
    // It is busy if another program is making a checkpoint.
    checkpointer->result = result == SQLITE_BUSY ? SQLITE_OK : result;
    checkpointer->errors += checkpointer->result != SQLITE_OK;
}

static void checkpoint(Checkpointer *checkpointer, sqlite3 *db)
{
    int result = sqlite3_wal_checkpoint_v2(db, "main", SQLITE_CHECKPOINT_PASSIVE, NULL,
                                           &checkpointer->copied);
    note_result(checkpointer, db, result == SQLITE_OK ? result : sqlite3_extended_errcode(db));
}

static void set_flag(Checkpointer *checkpointer, atomic_bool *flag, bool value)
{
    pthread_mutex_lock(&checkpointer->lock);
    *flag = value;
    pthread_cond_signal(&checkpointer->changed);
    pthread_mutex_unlock(&checkpointer->lock);
}

static void wait_until_idle(Checkpointer *checkpointer)
{
    pthread_mutex_lock(&checkpointer->lock);
    while (checkpointer->is_busy)
        pthread_cond_wait(&checkpointer->changed, &checkpointer->lock);
    pthread_mutex_unlock(&checkpointer->lock);
}

// Returns false if the thread is to stop instead.
static bool wait_for_work(Checkpointer *checkpointer)
{
    pthread_mutex_lock(&checkpointer->lock);
    while (!checkpointer->is_stopping && !checkpointer->is_busy && !checkpointer->must_sync)
        pthread_cond_wait(&checkpointer->changed, &checkpointer->lock);
    pthread_mutex_unlock(&checkpointer->lock);
    return !checkpointer->is_stopping;
}

// SQLite syncs the database only in a checkpoint that reaches the log's end. Doing it here too
// leaves little for the loop to wait for.
static void *run(void *argument)
{
    Checkpointer *checkpointer = argument;
    sqlite3 *db = checkpointer->own_db;
    sqlite3_file *file = file_of(db, SQLITE_FCNTL_FILE_POINTER);
    sqlite3_file *log = file_of(db, SQLITE_FCNTL_JOURNAL_POINTER);
    while (wait_for_work(checkpointer)) {
        if (!checkpointer->is_busy) { // a checkpoint comes first, since the loop may wait for it
            set_flag(checkpointer, &checkpointer->must_sync, false);
            checkpointer_check_sync(db, log->pMethods->xSync(log, SQLITE_SYNC_FULL));
            continue;
        }
        checkpoint(checkpointer, db);
        if (checkpointer->result == SQLITE_OK)
            note_result(checkpointer, db, file->pMethods->xSync(file, SQLITE_SYNC_NORMAL));
        set_flag(checkpointer, &checkpointer->is_busy, false);
    }
    return NULL;
}

// Allocates room in the database file for the new pages that a growing log holds or will
// soon. If there is none, the log cannot grow by much either.
static void reserve_room(sqlite3 *db)
{
    sqlite3_int64 page_size;
    sqlite3_int64 pages;
    if (!schema_ask(db, "PRAGMA page_size", &page_size) ||
        !schema_ask(db, "PRAGMA page_count", &pages))
        return;
    int chunk_size = (int)page_size; // without one, SQLite ignores the hint
    sqlite3_int64 size = (pages + 2 * (sqlite3_int64)RESERVE_EVERY) * page_size;
    (void)sqlite3_file_control(db, "main", SQLITE_FCNTL_CHUNK_SIZE, &chunk_size);
    (void)sqlite3_file_control(db, "main", SQLITE_FCNTL_SIZE_HINT, &size);
}

static bool has_passed(const Checkpointer *checkpointer, int mark)
{
    return checkpointer->seen_frames < mark && checkpointer->frames >= mark;
}

void checkpointer_after_commit(Checkpointer *checkpointer, bool is_stored)
{
    int frames = checkpointer->frames;
    checkpointer->is_unsynced |= is_stored;
    if (!is_stored || frames >= LIMIT) {
        wait_until_idle(checkpointer);
        checkpoint(checkpointer, checkpointer->loop_db);
    } else if (checkpointer->is_busy) {
        return;
    }
    if (checkpointer->result != checkpointer->logged_result && checkpointer->result != SQLITE_OK)
        log_warn("cannot checkpoint the database: %s", sqlite3_errstr(checkpointer->result));
    checkpointer->logged_result = checkpointer->result;

    if (frames < checkpointer->seen_frames) // the log has started over
        checkpointer->copied = 0;
    if (frames > checkpointer->file_frames &&
        frames / RESERVE_EVERY > checkpointer->seen_frames / RESERVE_EVERY) {
        checkpointer->file_frames = (int)at_most(frames, LIMIT);
        reserve_room(checkpointer->loop_db);
    }
    // A commit starts the log over if all of it is copied, and many versions of SQLite lose frames
    // if that overlaps another checkpoint. So one may start only while some frames are not copied.
    if (checkpointer->copied < frames &&
        (has_passed(checkpointer, BULK_AT) || has_passed(checkpointer, CATCH_UP_AT)))
        set_flag(checkpointer, &checkpointer->is_busy, true);
    checkpointer->seen_frames = frames;
}

int64_t checkpointer_sync_when_due(Checkpointer *checkpointer, int64_t now)
{
    if (now >= checkpointer->sync_at) {
        set_flag(checkpointer, &checkpointer->must_sync, true);
        checkpointer->is_unsynced = false;
        checkpointer->sync_at = INT64_MAX;
    } else if (checkpointer->is_unsynced) {
        checkpointer->sync_at = at_most(checkpointer->sync_at, now + SYNC_DELAY_MS);
    }
    return checkpointer->sync_at;
}

static int note_frames(void *argument, sqlite3 *db, const char *name, int frames)
{
    (void)db, (void)name;
    Checkpointer *checkpointer = argument;
    checkpointer->frames = frames;
    return SQLITE_OK;
}

// The pragma reads the schema, which opens the log while descriptors are still to be had.
static bool open_own_db(Checkpointer *checkpointer)
{
    const char *path = sqlite3_db_filename(checkpointer->loop_db, "main");
    sqlite3 **db = &checkpointer->own_db;
    return (sqlite3_open_v2(path, db, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK &&
            sqlite3_exec(*db, "PRAGMA synchronous = NORMAL; PRAGMA fullfsync = ON", NULL, NULL,
                         NULL) == SQLITE_OK) ||
           log_failure("cannot use %s: %s", path, sqlite3_errmsg(*db));
}

static bool start_thread(Checkpointer *checkpointer)
{
    int error = thread_start(&checkpointer->thread, run, checkpointer);
    return !error || log_failure("cannot start the checkpoint thread: %s", strerror(error));
}

Checkpointer *checkpointer_start(sqlite3 *db)
{
    Checkpointer *checkpointer = malloc(sizeof *checkpointer);
    if (!checkpointer) {
        log_error("out of memory");
        return NULL;
    }
    *checkpointer = (Checkpointer){.loop_db = db,
                                   .sync_at = INT64_MAX,
                                   .lock = PTHREAD_MUTEX_INITIALIZER,
                                   .changed = PTHREAD_COND_INITIALIZER};
    if (open_own_db(checkpointer) && start_thread(checkpointer)) {
        sqlite3_wal_hook(db, note_frames, checkpointer);
        return checkpointer;
    }
    sqlite3_close(checkpointer->own_db);
    free(checkpointer);
    return NULL;
}

void checkpointer_stop(Checkpointer *checkpointer)
{
    if (!checkpointer)
        return;
    sqlite3_wal_hook(checkpointer->loop_db, NULL, NULL);
    set_flag(checkpointer, &checkpointer->is_stopping, true);
    pthread_join(checkpointer->thread, NULL);
    sqlite3_close(checkpointer->own_db); // it has no statements, so this cannot fail
    free(checkpointer);
}

uint64_t checkpointer_error_count(const Checkpointer *checkpointer)
{
    return checkpointer->errors;
}
