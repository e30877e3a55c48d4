// The transposition table. A key may go in any slot of one bucket, and a new entry replaces the
// shallowest or oldest there. The caller owns the Table and its buckets, which start zeroed.
#pragma once

#include "board.h"

// A search that was cut off at alpha or beta has learnt only a bound on the score.
typedef enum {
    BOUND_NONE,
    BOUND_LOWER,
    BOUND_UPPER,
    BOUND_EXACT = BOUND_LOWER | BOUND_UPPER,
} Bound;

enum { NO_EVALUATION = INT16_MIN };

// Nothing in an entry depends on where its search began, so it serves later searches too.
typedef struct {
    uint64_t key;
    int score;
    Bound bound;
    int depth; // below TABLE_DEPTH_LIMIT
    int cell;  // the best move, or NO_CELL
    union {
        int evaluation; // or NO_EVALUATION
        int plies_left; // the prover's other limit
    };
    bool threatened;   // only the replies to a threat are searched
    bool no_fours_win; // a win by continuous fours was looked for in vain
} TableEntry;

enum { TABLE_DEPTH_LIMIT = 1024, TABLE_CELL_LIMIT = 512, BUCKET_SLOTS = 4, CACHE_LINE = 64 };

// An entry as it is stored, in a quarter of a cache line.
typedef struct {
    uint64_t key;
    int16_t score;
    int16_t evaluation;
    unsigned depth : 11; // plus TABLE_DEPTH_LIMIT
    unsigned cell : 9;   // minus NO_CELL
    unsigned bound : 2;
    unsigned threatened : 1;
    unsigned no_fours_win : 1;
    unsigned generation : 8;
} TableSlot;

typedef struct {
    _Alignas(CACHE_LINE) TableSlot slots[BUCKET_SLOTS];
} TableBucket;

typedef struct {
    TableBucket *buckets;
    uint32_t bucket_count;
    uint8_t generation;
    uint8_t max_age; // in generations; an older entry counts as empty
} Table;

// Before each search, a table is either always cleared or always aged. Clearing hides the entries
// without touching them. Ageing keeps them, but lets new ones replace them sooner.
void table_clear(Table *table);
void table_age(Table *table);

// If the key is not there, the entry has no bound, cell or evaluation, and its numbers are 0.
TableEntry table_get(const Table *table, uint64_t key);
void table_store(Table *table, const TableEntry *entry);

static inline TableBucket *table_bucket(const Table *table, uint64_t key)
{
    return &table->buckets[(key >> 32) * table->bucket_count >> 32];
}

static inline void table_prefetch(const Table *table, uint64_t key)
{
    __builtin_prefetch(table_bucket(table, key));
}
