// Prints a table to standard output, with each column as wide as its widest entry.
#pragma once

#include "text/phrase.h"

enum { TABLE_MAX_COLUMNS = 8 };

typedef struct {
    int columns;
    size_t rows;
    const char *(*heading)(int column);
    Phrase (*entry)(const void *context, size_t row, int column);
    const void *context;
} Table;

void table_print(Table table);

// One entry and the gap after it, for a table whose rows do not all come at once.
void table_print_padded(const char *text, int width);
