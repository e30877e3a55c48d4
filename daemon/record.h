// A Game as a row of the games table, and back. Part of the store.
#pragma once

#include "store.h"

#include <sqlite3.h>

// Parameter N of a writing statement is column N of the table, counted from 1.
// OR FAIL spares SQLite a journal for each statement; any failure undoes the whole transaction.
#define RECORD_INSERT                                                                             \
    "INSERT OR FAIL INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, " \
    "?, ?)"
#define RECORD_UPDATE                                                                             \
    "UPDATE OR FAIL games SET touched = ?2, revision = ?3, round = ?4, x_seat = ?5, moves = ?6, " \
    "ending = ?7, winner = ?8, host_wins = ?9, guest_wins = ?10, draws = ?11, guest_name = ?12, " \
    "guest_token = ?13 WHERE id = ?1"
#define RECORD_SELECT "SELECT * FROM games WHERE id = ?"

// Fills in RECORD_INSERT or RECORD_UPDATE. The game must stay as it is until that has run.
bool record_bind(sqlite3_stmt *statement, const Game *game, int64_t touched);

// Replays the current row of RECORD_SELECT through the rules. The caller owns *game if found.
LoadResult record_read(sqlite3_stmt *statement, Game **game, int64_t *touched);
