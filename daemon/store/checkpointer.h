// Copies SQLite's write-ahead log into the database file on a thread of its own, so that the loop
// never writes or syncs that file.
//
// SQLite reuses the log only once every frame is copied, which never happens while commits keep
// coming. So most of the log is copied in the background, and at its size limit a commit waits for
// the last few frames. A long reader, such as a backup, lets the log grow until it is done.
//
// A Checkpointer owns its thread and a second connection. It borrows `db`, which must outlive it.
#pragma once

#include <sqlite3.h>
#include <stdint.h>

typedef struct Checkpointer Checkpointer;

// Replaces the automatic checkpoints of `db`, a file in WAL mode. Logs why if it returns NULL.
Checkpointer *checkpointer_start(sqlite3 *db);
void checkpointer_stop(Checkpointer *checkpointer);

uint64_t checkpointer_error_count(const Checkpointer *checkpointer);
