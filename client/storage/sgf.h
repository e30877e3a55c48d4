#pragma once

#include "storage/record.h"
#include "storage/record_builder.h"

#include <stdio.h>

// Reads SGF. Of a game's tree it takes the main line, and checks only the syntax of the rest.

bool sgf_is_in(const char *text);

// Reads the next game, or returns false if there is none. After a fault of syntax nothing more is
// read. `is_utf8` is about the whole file, and outweighs the character set that a game declares.
bool sgf_read_game(Source *source, bool is_utf8, RecordBuilder *builder);

// Writes a round as SGF, translating nothing. This is a stored format: docs/records.md.

// A failure shows in ferror(file).
void sgf_write(FILE *file, const Round *round);

// The value of its RE property, such as "B+R". Empty if there is no result.
const char *sgf_result(const RoundFacts *facts);
