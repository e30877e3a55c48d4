// Tables of text, with each column as wide as its widest entry. Line mode prints them, and the full
// screen draws them at the same widths.
#pragma once

#include "text/phrase.h"

enum { TABLE_MAX_COLUMNS = 8, TABLE_COLUMN_GAP = 2 };

// It borrows `context`.
typedef struct {
    int columns;
    size_t rows;
    const char *(*heading)(int column);
    Phrase (*entry)(const void *context, size_t row, int column);
    const void *context;
} Table;

// Widens `widths` to fit the rows from `first` up to `end`. A column whose entries are all empty
// stays as it is; any other also fits its heading.
void table_measure(const Table *table, size_t first, size_t end,
                   int widths[static TABLE_MAX_COLUMNS]);

void table_print(Table table);

// One entry and the gap after it.
void table_print_padded(const char *text, int width);
