// Encodes a Game as the blob in the column `record`, and decodes it. The caller owns every buffer.
//
// One blob rather than a column for each field, because SQLite's cost grows with each column.
// Format 2, with sizes in bytes and numbers big-endian:
//
//   1  0x82, which no single flipped bit turns into the first byte of format 1 (codec_v1.h)
//   4  the CRC-32 of all that follows
//   2  the size of the message
//      a Game of stored_game.proto, and then zeros as padding
#pragma once

#include "game.h"

enum { BLOB_MAX_SIZE = 3200 };

typedef enum { LOAD_FOUND, LOAD_MISSING, LOAD_DAMAGED, LOAD_FAILED } LoadResult;

// Returns the size. That is `old_size` whenever the game fits in it, since SQLite overwrites a row
// in place only if its size stays the same.
size_t codec_encode(const Game *game, size_t old_size, uint8_t bytes[static BLOB_MAX_SIZE]);

// Reads either format. If found, the caller owns *game, which has no id yet and is not replayed:
// ask game_is_valid before it is shown or changed.
LoadResult codec_decode(const uint8_t *bytes, size_t size, Game **game);
