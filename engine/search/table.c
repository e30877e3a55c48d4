#include "table.h"

#include <limits.h>
#include <string.h>

enum { DEPTH_PER_GENERATION = 32 }; // what an entry loses in priority with each later search

void table_clear(Table *table)
{
    if (++table->generation == 0)
        memset(table->buckets, 0, table->bucket_count * sizeof *table->buckets);
    table->max_age = 0;
}

void table_age(Table *table)
{
    table->generation++;
    table->max_age = UINT8_MAX;
}

static int age_of(const Table *table, const TableSlot *slot)
{
    return (uint8_t)(table->generation - slot->generation);
}

static TableSlot *find_slot(const Table *table, uint64_t key)
{
    TableSlot *slots = table_bucket(table, key)->slots;
    for (int i = 0; i < BUCKET_SLOTS; i++)
        if (slots[i].key == key && age_of(table, &slots[i]) <= table->max_age)
            return &slots[i];
    return NULL;
}

TableEntry table_get(const Table *table, uint64_t key)
{
    const TableSlot *slot = find_slot(table, key);
    if (slot == NULL)
        return (TableEntry){.key = key, .cell = NO_CELL, .evaluation = NO_EVALUATION};
    return (TableEntry){
        .key = key,
        .score = slot->score,
        .bound = (Bound)slot->bound,
        .depth = slot->depth - TABLE_DEPTH_LIMIT,
        .cell = slot->cell + NO_CELL,
        .evaluation = slot->evaluation,
        .threatened = slot->threatened,
        .no_fours_win = slot->no_fours_win,
    };
}

// Hidden entries tie with empty slots, so what was there before a clearing cannot change a search.
static int priority_of(const Table *table, const TableSlot *slot)
{
    int age = age_of(table, slot);
    bool is_empty = slot->key == 0 || age > table->max_age;
    return is_empty ? INT_MIN : slot->depth - age * DEPTH_PER_GENERATION;
}

static TableSlot *slot_to_replace(const Table *table, uint64_t key)
{
    TableSlot *slots = table_bucket(table, key)->slots;
    int victim = 0;
    int lowest = INT_MAX;
    for (int i = 0; i < BUCKET_SLOTS; i++) {
        int priority = priority_of(table, &slots[i]);
        victim = priority < lowest ? i : victim;
        lowest = priority < lowest ? priority : lowest;
    }
    return &slots[victim];
}

void table_store(Table *table, const TableEntry *entry)
{
    TableSlot *slot = find_slot(table, entry->key);
    if (slot == NULL)
        slot = slot_to_replace(table, entry->key);
    int depth = entry->depth > -TABLE_DEPTH_LIMIT ? entry->depth + TABLE_DEPTH_LIMIT : 0;
    *slot = (TableSlot){
        .key = entry->key,
        .score = (int16_t)entry->score,
        .evaluation = (int16_t)entry->evaluation,
        .depth = (unsigned)depth % (2 * TABLE_DEPTH_LIMIT),
        .cell = (unsigned)(entry->cell - NO_CELL) % TABLE_CELL_LIMIT,
        .bound = (unsigned)entry->bound & BOUND_EXACT,
        .threatened = entry->threatened,
        .no_fours_win = entry->no_fours_win,
        .generation = table->generation,
    };
}
