// Writes a round as SGF, translating nothing. This is a stored format: docs/records.md.
#pragma once

#include "storage/round.h"

#include <stdio.h>

// A failure shows in ferror(file).
void sgf_write(FILE *file, const Round *round);

// The value of its RE property, such as "B+R". Empty if there is no result.
const char *sgf_result(const RoundFacts *facts);
