// Copies SQLite's write-ahead log into the database file, mostly on a thread of its own. That
// thread also syncs the log a second after a commit, which bounds what a power cut can undo.
//
// SQLite reuses the log only once every frame is copied, which never happens while commits keep
// coming. So the thread copies most of the log, and at its size limit the loop copies the rest.
// What can go wrong:
//   - A long reader, such as a backup, lets the log grow and perhaps fill the disk. So a failed
//     commit is followed by a checkpoint too, for which the database file keeps room.
//   - A write fails. The log keeps its frames, and a later checkpoint tries again.
//   - A sync fails. The process ends; see checkpointer_check_sync.
//
// A Checkpointer owns its thread and a second connection. It borrows `db`, which must outlive it.
#pragma once

#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Checkpointer Checkpointer;

// Replaces the automatic checkpoints of `db`, a file in WAL mode. Logs why if it returns NULL.
Checkpointer *checkpointer_start(sqlite3 *db);
void checkpointer_stop(Checkpointer *checkpointer);

// Call it after each transaction that wrote, or tried to.
void checkpointer_after_commit(Checkpointer *checkpointer, bool is_stored);

// Call it after each iteration of the loop, and by the time that it returns. Both times are on the
// monotonic clock, in milliseconds, so that setting the date delays no sync.
int64_t checkpointer_sync_when_due(Checkpointer *checkpointer, int64_t now);

// Ends the process if the extended `result` is that of a failed sync. The system may then have
// dropped what was written, and let the next sync succeed. Only the log can still be trusted, so
// the database is not closed, and the next start copies the whole log again.
void checkpointer_check_sync(sqlite3 *db, int result);

uint64_t checkpointer_error_count(const Checkpointer *checkpointer);
