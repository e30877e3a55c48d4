// How far the player has come with the puzzles of each board: one file a board, in
// $XDG_DATA_HOME/tictactoe/puzzles. docs/records.md gives the format. The daemon's rule moves the
// rating; this only remembers. The caller owns every value.
#pragma once

#include "game/snapshot.h"

#include <stddef.h>

enum { RATING_PER_DIFFICULTY = 100, MAX_SEEN_PUZZLES = 500, MAX_MISSED_PUZZLES = 20 };

typedef struct {
    Rules rules;
    int rating; // as in tictactoe.proto
    int attempted;
    int solved; // at the first attempt, without help
} PuzzleScore;

typedef struct {
    uint32_t key;
    int due; // it comes back once so many are attempted
    int set_up_count;
    CellList moves;
} MissedPuzzle;

typedef struct {
    PuzzleScore score;
    PuzzleScore saved; // as the file last had it
    size_t seen_count;
    uint32_t seen[MAX_SEEN_PUZZLES]; // keys, oldest first
    size_t missed_count;
    MissedPuzzle missed[MAX_MISSED_PUZZLES]; // likewise
} PuzzleProgress;

typedef struct {
    MissedPuzzle puzzle; // without `due`
    bool is_repeat;
    bool is_solved;
    int rating_after;
} PuzzleResult;

void puzzle_progress_begin(PuzzleProgress *progress, Rules rules); // as a new player's
void puzzle_progress_add(PuzzleProgress *progress, const PuzzleResult *result);

// Passes over lines that are damaged. False if there is a file that cannot be read.
bool puzzle_progress_read(PuzzleProgress *progress, Rules rules);

// Adds the result to what the file holds by now, since another terminal may have changed it. False,
// with the cause in errno, if it is added only in memory. `most_boards` is 0 for no limit.
bool puzzle_progress_save(PuzzleProgress *progress, const PuzzleResult *result, size_t most_boards);

// Of every board, the smallest first. NULL when out of memory.
PuzzleScore *puzzle_progress_list(size_t *count);

static inline int puzzle_score_difficulty(const PuzzleScore *score)
{
    return score->rating / RATING_PER_DIFFICULTY;
}
