// The transposition table. A key has one slot, and a new entry always replaces the old. The caller
// owns the Table, which starts zeroed and is too big for a stack.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { TABLE_SIZE = 1 << 18 };

// A search that was cut off at alpha or beta has learnt only a bound on the score.
typedef enum { BOUND_EXACT, BOUND_LOWER, BOUND_UPPER } Bound;

// Nothing in an entry depends on where its search began, so it serves later searches too.
typedef struct {
    uint64_t key;
    int16_t score;
    int16_t cell; // the best move, or NO_CELL
    int16_t depth;
    uint8_t bound;
    uint8_t generation;
} TableEntry;

typedef struct {
    uint8_t generation;
    TableEntry entries[TABLE_SIZE];
} Table;

// Starts a new generation, which makes the old entries invisible without touching them. Memory is
// wiped only when the counter wraps.
void table_clear(Table *table);

// NULL if nothing is known. The entry is valid until the next store.
const TableEntry *table_find(const Table *table, uint64_t key);
void table_store(Table *table, uint64_t key, int depth, int score, Bound bound, int cell);

static inline void table_prefetch(const Table *table, uint64_t key)
{
    __builtin_prefetch(&table->entries[key % TABLE_SIZE]);
}
