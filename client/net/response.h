// Turns the games in a Response into plain values. A daemon may lie, so they
// are checked on the way: every cell is on the board, every enum in range, every name sanitized.
//
// A daemon may also be newer than this client. A level or an ending that the client does not know
// is no lie, and becomes LEVEL_UNKNOWN or ENDING_UNKNOWN.
#pragma once

#include "game/snapshot.h"
#include "wire.h"

// A page of the daemon's games, without any that this client cannot show.
typedef struct {
    Snapshot games[GAME_LIST_MAX]; // without cells and moves
    int count;
    int offset; // in the whole list, of the first
    int total;
} GameList;

// They return false, and leave the result unusable, for what this client cannot show.
bool response_read_rules(Rules *rules, const WireRules *wire);
bool response_read_cells(CellList *list, const uint32_t *cells, size_t count,
                         Rules rules); // appends
bool response_read_game(Snapshot *game, const WireGame *wire);
bool response_read_followed(Snapshot *game, const WireResponse *response); // it has its cells
bool response_read_list(GameList *list, const WireGameList *wire);         // all but its `offset`
bool response_read_replayed(Snapshot *game, const WireGame *wire);         // it has no id
