// Reads --opening: cells as a player types them, or any record that `review` reads.
#pragma once

#include "game/snapshot.h"
#include "text/phrase.h"

// `rules` holds what the flags say, and zeros for the rest; what the text says or implies is added.
// Returns why the text cannot be used, or nothing.
Phrase opening_read(const char *text, Rules *rules, CellList *cells);
