// The games database's format, and opening a file in it. It is private to store/.
#pragma once

#include <sqlite3.h>
#include <stdbool.h>

// Opens or creates the database at `path`, and brings it up to date. The caller closes it.
// A newer, foreign or damaged file is left as it is: this logs why and returns NULL.
sqlite3 *schema_open(const char *path, bool sync_fully);

// Runs a query whose answer is one number.
bool schema_ask(sqlite3 *db, const char *sql, sqlite3_int64 *answer);
