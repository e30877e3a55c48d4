// A Game as the bytes that are stored, and back. The caller owns every buffer.
//
// One blob rather than a column for each field: SQLite's time goes by the column. Numbers are
// big-endian and the enums are the protocol's. In order, with their sizes:
//
//   width 1, height 1, in_a_row 1, seed 8, revision 4, round 4, x_seat 1, ending 1, winner 1
//   draws 4                                     the score counts only the earlier rounds
//   for the host, then the guest: level 1, wins 4, the name's size 1, the name, and for a seated
//   person the token 16
//   the number of moves in the opening 2 and in all 2, each move 2, and zeros as padding
#pragma once

#include "store.h"

enum { RECORD_MAX_SIZE = 1024 };

// Returns the size.
size_t record_write(const Game *game, uint8_t bytes[static RECORD_MAX_SIZE]);

// Replays the moves through the rules. If found, the caller owns *game, which has no id yet.
LoadResult record_read(const uint8_t *bytes, size_t size, Game **game);
