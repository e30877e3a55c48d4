// Saves each round that the player sees end. Only the player's own undo removes one: a round that
// is in play again for any other reason, such as a restored backup, stays saved.
//
// A zeroed value has seen nothing. Its owner frees `unsaved`, the rounds that wait to be saved.
#pragma once

#include "records/history.h"

typedef struct {
    RoundKey key;
    Round round;
} UnsavedRound;

typedef struct {
    size_t most_rounds; // 0: the history has no limit
    bool has_ending;    // the followed game's round is over, and has been taken care of
    Level suggestion;   // after that round, or LEVEL_UNKNOWN
    UnsavedRound *unsaved;
    size_t unsaved_count;
    bool has_warned;
} Autosave;

// For every response while the player has a seat; each also retries what could not be written.
// Returns a warning the first time that the history cannot be written, and otherwise nothing.
Phrase autosave_follow(Autosave *autosave, const Snapshot *game,
                       const uint8_t token[static TOKEN_SIZE]);

// Call it before sending the undo, whose reply may never come. If the undo does not take effect,
// the round is saved again when it is next seen, here or by `resume`.
void autosave_undo(Autosave *autosave, const Snapshot *game,
                   const uint8_t token[static TOKEN_SIZE]);

// For when the position has changed, or an undo has its reply.
void autosave_reset(Autosave *autosave);

// Tries once more. Returns whether every round is saved.
bool autosave_flush(Autosave *autosave);

// For a game that is only looked at, and may have ended while the player was away. False, with the
// cause in errno, if the history cannot be written.
bool autosave_catch_up(const Snapshot *game, const uint8_t token[static TOKEN_SIZE],
                       size_t most_rounds);
