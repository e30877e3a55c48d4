// The hash table: what one search has learnt about the positions it met.
// The caller owns the Table, which starts zeroed and is too big for a stack.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { TABLE_SIZE = 1 << 18 };

// Which way the true score may differ from the stored one.
typedef enum { BOUND_EXACT, BOUND_AT_LEAST, BOUND_AT_MOST } Bound;

// A key stands for the marks added since the root, so scores that count plies need no adjusting.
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

// Starts a search. Nearly always takes no time.
void table_clear(Table *table);

// NULL if nothing is known. The entry is valid until the next store.
const TableEntry *table_find(const Table *table, uint64_t key);
void table_store(Table *table, uint64_t key, int depth, int score, Bound bound, int cell);

static inline void table_prefetch(const Table *table, uint64_t key)
{
    __builtin_prefetch(&table->entries[key % TABLE_SIZE]);
}
