#include "table.h"

#include <string.h>

void table_forget(Table *table)
{
    if (table->generation == UINT8_MAX)
        memset(table, 0, sizeof *table);
    table->generation++;
}

const Entry *table_find(const Table *table, uint64_t key)
{
    const Entry *entry = &table->entries[key % TABLE_SIZE];
    return entry->key == key && entry->generation == table->generation ? entry : NULL;
}

void table_store(Table *table, uint64_t key, int depth, int score, Bound bound, int cell)
{
    table->entries[key % TABLE_SIZE] = (Entry){
        .key = key,
        .score = (int16_t)score,
        .cell = (int16_t)cell,
        .depth = (int16_t)depth,
        .bound = (uint8_t)bound,
        .generation = table->generation,
    };
}
