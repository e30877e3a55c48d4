// Gives the player a finished round to take away. This is the only file that the screen writes
// outside the user's state.
#pragma once

#include "storage/record.h"
#include "text/phrase.h"

// Writes SGF to a new file in the working directory; an ssh visitor is told a command instead.
// `number` is the round's in the history. `outcome` says what happened, also on failure.
bool export_round(const Round *round, size_t number, Phrase *outcome);
