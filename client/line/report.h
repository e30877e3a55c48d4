// What `list` and `status` print.
#pragma once

#include "game_list.h"
#include "wire.h"
#include "words.h"

// The widths of the columns so far; a later page may widen them. A plain value, zeroed at first.
typedef struct {
    int widths[LIST_COLUMNS];
} GameTable;

void report_games(GameTable *table, const GameList *page);
void report_status(const WireStatus *status);
