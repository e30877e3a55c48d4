#include "checkpointer.h"

#include "log.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// The log's length in frames of 2 KiB. The limit fits in schema.c's journal_size_limit.
enum { BULK_AT = 2800, CATCH_UP_AT = 3700, LIMIT = 3900 };

struct Checkpointer {
    sqlite3 *loop_db;
    sqlite3 *own_db;
    pthread_t thread;
    int frames; // after the previous commit
    int logged_result;
    atomic_uint errors;

    pthread_mutex_t lock; // of the rest
    pthread_cond_t changed;
    bool is_requested;
    bool is_running;
    bool is_stopping;
    int result;
};

// SQLite syncs the database only in a pass that reaches the log's end. Doing it after the others
// too leaves little for the pass that a commit waits for.
static int checkpoint(sqlite3 *db, int *copied)
{
    int copied_before = *copied;
    int result = sqlite3_wal_checkpoint_v2(db, "main", SQLITE_CHECKPOINT_PASSIVE, NULL, copied);
    if (result != SQLITE_OK || *copied == copied_before || *copied >= LIMIT)
        return result;
    sqlite3_file *file;
    result = sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    return result == SQLITE_OK ? file->pMethods->xSync(file, SQLITE_SYNC_NORMAL) : result;
}

static void *run(void *argument)
{
    Checkpointer *checkpointer = argument;
    int copied = 0;
    pthread_mutex_lock(&checkpointer->lock);
    while (!checkpointer->is_stopping) {
        if (!checkpointer->is_requested) {
            pthread_cond_wait(&checkpointer->changed, &checkpointer->lock);
            continue;
        }
        checkpointer->is_requested = false;
        checkpointer->is_running = true;
        pthread_mutex_unlock(&checkpointer->lock);
        int result = checkpoint(checkpointer->own_db, &copied);
        if (result == SQLITE_BUSY) // another program is making a checkpoint
            result = SQLITE_OK;
        checkpointer->errors += result != SQLITE_OK;
        pthread_mutex_lock(&checkpointer->lock);
        checkpointer->result = result;
        checkpointer->is_running = false;
        pthread_cond_signal(&checkpointer->changed);
    }
    pthread_mutex_unlock(&checkpointer->lock);
    return NULL;
}

static void request(Checkpointer *checkpointer, bool must_wait)
{
    pthread_mutex_lock(&checkpointer->lock);
    checkpointer->is_requested = true;
    pthread_cond_signal(&checkpointer->changed);
    while (must_wait && (checkpointer->is_requested || checkpointer->is_running))
        pthread_cond_wait(&checkpointer->changed, &checkpointer->lock);
    int result = checkpointer->result;
    pthread_mutex_unlock(&checkpointer->lock);

    // The log keeps what could not be copied, and the next pass tries again.
    if (result != checkpointer->logged_result && result != SQLITE_OK)
        log_warn("cannot checkpoint the database: %s", sqlite3_errstr(result));
    checkpointer->logged_result = result;
}

static int on_commit(void *argument, sqlite3 *db, const char *name, int frames)
{
    (void)db, (void)name;
    Checkpointer *checkpointer = argument;
    int before = checkpointer->frames;
    checkpointer->frames = frames;
    if (frames >= LIMIT || (frames >= CATCH_UP_AT && before < CATCH_UP_AT) ||
        (frames >= BULK_AT && before < BULK_AT))
        request(checkpointer, frames >= LIMIT);
    return SQLITE_OK;
}

// The pragma reads the schema, which opens the log while descriptors are still to be had.
static bool open_own_db(Checkpointer *checkpointer)
{
    const char *path = sqlite3_db_filename(checkpointer->loop_db, "main");
    sqlite3 **db = &checkpointer->own_db;
    return (sqlite3_open_v2(path, db, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK &&
            sqlite3_exec(*db, "PRAGMA synchronous = NORMAL", NULL, NULL, NULL) == SQLITE_OK) ||
           log_failure("cannot use %s: %s", path, sqlite3_errmsg(*db));
}

// The new thread inherits a full signal mask, so that signals stay with the loop.
static bool start_thread(Checkpointer *checkpointer)
{
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    int error = pthread_sigmask(SIG_SETMASK, &all, &usual);
    if (!error) {
        error = pthread_create(&checkpointer->thread, NULL, run, checkpointer);
        (void)pthread_sigmask(SIG_SETMASK, &usual, NULL); // it has just worked
    }
    return !error || log_failure("cannot start the checkpoint thread: %s", strerror(error));
}

Checkpointer *checkpointer_start(sqlite3 *db)
{
    Checkpointer *checkpointer = malloc(sizeof *checkpointer);
    if (!checkpointer) {
        log_error("out of memory");
        return NULL;
    }
    *checkpointer = (Checkpointer){
        .loop_db = db, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    if (open_own_db(checkpointer) && start_thread(checkpointer)) {
        sqlite3_wal_hook(db, on_commit, checkpointer);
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
    pthread_mutex_lock(&checkpointer->lock);
    checkpointer->is_stopping = true;
    pthread_cond_signal(&checkpointer->changed);
    pthread_mutex_unlock(&checkpointer->lock);
    pthread_join(checkpointer->thread, NULL);
    sqlite3_close(checkpointer->own_db); // it has no statements, so this cannot fail
    free(checkpointer);
}

uint64_t checkpointer_error_count(const Checkpointer *checkpointer)
{
    return checkpointer->errors;
}
