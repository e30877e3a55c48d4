// Keeps the history in step with a game: a round that is over is in it, and one that is in play
// again is not. A plain value; a zeroed one has seen nothing.
#pragma once

#include "storage/record.h"
#include "text/phrase.h"

typedef struct {
    size_t most_rounds; // 0: the history has no limit
    uint64_t game_id;   // of what it saw last
    uint32_t revision;
    uint32_t ended_round; // its round if that was over, else 0
    Round ending;
    Level suggestion; // after that, or LEVEL_UNKNOWN
    bool has_warned;
} Autosave;

// For every state of a game that the player has a seat in. Returns a warning the first time that
// the history cannot be written, and otherwise nothing.
Phrase autosave_follow(Autosave *autosave, const Snapshot *game,
                       const uint8_t token[static TOKEN_SIZE]);

// The level to try after `game`, as streak.h has it, if that is what the autosave saw last.
Level autosave_suggestion(const Autosave *autosave, const Snapshot *game);

// For a game that is only looked at, and may have changed while the player was away. False, with
// the cause in errno, if the history cannot be written.
bool autosave_catch_up(const Snapshot *game, const uint8_t token[static TOKEN_SIZE],
                       size_t most_rounds);
