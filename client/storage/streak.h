// When to suggest another level: after three wins or three losses in a row. They are counted in the
// archive, so a streak outlasts the program and an undo takes its round back. No state.
#pragma once

#include "game/snapshot.h"

// For a game whose round is over and in the archive. LEVEL_UNKNOWN if there is nothing to suggest.
Level streak_suggestion(const Snapshot *game);
