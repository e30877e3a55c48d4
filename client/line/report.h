// What `list` and `status` print.
#pragma once

#include "game/words.h"
#include "model/game_list.h"
#include "wire.h"

enum { PEERS_COLUMN = LIST_COLUMNS }; // an operator's extra one, printed before the last

// The widths of the columns so far; a later page may widen them. A plain value, zeroed at first.
typedef struct {
    int widths[PEERS_COLUMN + 1];
    bool has_peers;
} GameTable;

void report_games(GameTable *table, const GameList *page);
void report_status(const WireStatus *status);
