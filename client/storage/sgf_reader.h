// Reads SGF. Of a game's tree it takes the main line, and checks only the syntax of the rest.
#pragma once

#include "storage/record_builder.h"

bool sgf_is_in(const char *text);

// Reads the next game, or returns false if there is none. After a fault of syntax nothing more is
// read. `is_utf8` is about the whole file, and outweighs the character set that a game declares.
bool sgf_read_game(Source *source, bool is_utf8, RecordBuilder *builder);
