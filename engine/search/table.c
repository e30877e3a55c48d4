#include "table.h"

#include <string.h>

void table_clear(Table *table)
{
    if (table->generation == UINT8_MAX)
        memset(table, 0, sizeof *table);
    table->generation++;
}

const TableEntry *table_find(const Table *table, uint64_t key)
{
    const TableEntry *entry = &table->entries[key % TABLE_SIZE];
    return entry->key == key && entry->generation == table->generation ? entry : NULL;
}

void table_store(Table *table, uint64_t key, int depth, int score, Bound bound, int cell)
{
    table->entries[key % TABLE_SIZE] = (TableEntry){
        .key = key,
        .score = (int16_t)score,
        .cell = (int16_t)cell,
        .depth = (int16_t)depth,
        .bound = (uint8_t)bound,
        .generation = table->generation,
    };
}
