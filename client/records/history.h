// The player's finished rounds: one SGF file each, in $XDG_DATA_HOME/tictactoe/rounds.
// docs/records.md gives the format. A file appears whole or not at all, so several terminals may
// save at once.
//
// Functions that return false leave the cause in errno. The caller owns every value.
#pragma once

#include "records/puzzle_progress.h"
#include "records/record.h"

#include <limits.h>

// Identifies a round of a seat.
typedef struct {
    char text[48];
} RoundKey;

RoundKey history_key(uint64_t game_id, const uint8_t token[static TOKEN_SIZE], uint32_t round);

// The FNV-1a hash of `moves`, unless NULL, and then `text`. It names stored files: never change it.
uint64_t history_hash(const CellList *moves, const char *text);

bool history_directory(char path[static PATH_MAX]);
Phrase history_place(void); // the same, to name in a message

// Never changes a saved round. The same ending, by its moves and result, is kept once, with its
// first date. Another ending of the same round, as after a restore, is kept beside it.
bool history_save(RoundKey key, const Round *round);

// Removes that very ending, when the player undoes it. That it is not there is no failure.
bool history_remove(RoundKey key, const Round *round);

// The level to try after three wins or three losses in a row, or LEVEL_UNKNOWN. For a game whose
// round is over and saved. It reads a bounded number of files, however long the history is.
Level history_suggest_level(const Snapshot *game);

// Deletes the oldest files, and with them their part in the score, until `keep` are left.
bool history_trim(size_t keep);

typedef struct {
    char *file_name;
    RoundFacts facts;
    int move_count;
    bool is_repeat; // the round had ended before, in another way, so this ending is not scored
} ListedRound;

typedef struct {
    size_t wins;
    size_t losses;
    size_t draws;
} Score;

// The player's score against one level, or the people of one name, on one board.
typedef struct {
    RoundPlayer opponent;
    Rules rules;
    Score score;
} Result;

typedef struct {
    size_t count;
    ListedRound *rounds; // newest first: `history` numbers them from 1
    size_t result_count;
    Result *results;                // the levels from the weakest, then people by name
    Score scores[LEVEL_MASTER + 1]; // their sums by level, with all people as LEVEL_PERSON
    size_t puzzle_count;
    PuzzleScore *puzzles; // by board
    size_t damaged;       // files that were left out
    Phrase damage;        // the path of one of them, and what is wrong with it
} History;

// Reads into a history that is zeroed, or that was read before: then only new files are opened. No
// directory is an empty history. The caller frees it, also after a failure.
bool history_read(History *history);
void history_free(History *history);

// With its moves. False, with its `fault`, if the file has gone or is damaged since it was listed.
bool history_load(const char *file_name, Record *record);
