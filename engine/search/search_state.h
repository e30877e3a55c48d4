// What the stages of one search share. The caller owns the SearchState, whose size is fixed. Every
// stage leaves the position as it found it.
#pragma once

#include "budget.h"
#include "history.h"
#include "position.h"
#include "table.h"

enum {
    BUCKETS_PER_MIB = (1 << 20) / sizeof(TableBucket),
    TIMED_BUCKETS = 12 * BUCKETS_PER_MIB,
    COUNTED_BUCKETS = 2 * BUCKETS_PER_MIB,
    PROOF_BUCKETS = 2 * BUCKETS_PER_MIB,
};

typedef struct {
    Position position;
    History history;
    Meter meter;

    Table *table;  // the main search's: one of the next two
    Table timed;   // shared by all searches that only time limits
    Table counted; // emptied for each search with a limit on its nodes, so that it repeats
    Table proofs; // the prover's, always emptied, and kept apart so that no guess is ever read as a
                  // proof
    TableBucket buckets[TIMED_BUCKETS + COUNTED_BUCKETS + PROOF_BUCKETS];
} SearchState;

SearchState *search_new(void); // NULL when out of memory
void search_free(SearchState *search);

// Sets up a search of an unfinished board. No stage has started yet.
void search_begin(SearchState *search, const Board *board, Budget budget);

// Whether no more moves can be played: the board is full, or the undo stack is.
static inline bool search_is_at_end(const SearchState *search)
{
    return position_is_full(&search->position) || search->position.ply == MAX_PLY;
}
