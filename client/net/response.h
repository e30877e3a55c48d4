// Turns the games in a Response into plain values. A daemon may lie, so they
// are checked on the way: every cell is on the board, every enum in range, every name sanitized.
//
// A daemon may also be newer than this client. A level or an ending that the client does not know
// is no lie, and becomes LEVEL_UNKNOWN or ENDING_UNKNOWN.
#pragma once

#include "game/snapshot.h"
#include "wire.h"

// They return false, and leave the result unusable, for what this client cannot show.
bool response_read_rules(Rules *rules, const WireRules *wire);
bool response_read_cells(CellList *list, const uint32_t *cells, size_t count,
                         Rules rules); // appends
bool response_read_game(Snapshot *game, const WireGame *wire);
bool response_read_replayed(Snapshot *game, const WireGame *wire); // it has no id
