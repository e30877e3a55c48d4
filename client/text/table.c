#include "text/table.h"

#include "numbers.h"
#include "text/language.h"

#include <stdio.h>

void table_measure(const Table *table, size_t first, size_t end,
                   int widths[static TABLE_MAX_COLUMNS])
{
    for (int column = 0; column < table->columns; column++) {
        int64_t width = widths[column];
        for (size_t row = first; row < end; row++)
            width = at_least(width, language_width(table->entry(table->context, row, column).text));
        if (width > 0)
            widths[column] = (int)at_least(width, language_width(table->heading(column)));
    }
}

void table_print_padded(const char *text, int width)
{
    int padding = width - language_width(text);
    printf("%s%*s", text, (padding > 0 ? padding : 0) + TABLE_COLUMN_GAP, "");
}

static void print_entry(const Table *table, const int *widths, int column, const char *text)
{
    if (column == table->columns - 1)
        puts(text);
    else if (widths[column] > 0)
        table_print_padded(text, widths[column]);
}

void table_print(Table table)
{
    int widths[TABLE_MAX_COLUMNS] = {0};
    table_measure(&table, 0, table.rows, widths);
    for (int column = 0; column < table.columns; column++)
        print_entry(&table, widths, column, table.heading(column));
    for (size_t row = 0; row < table.rows; row++)
        for (int column = 0; column < table.columns; column++)
            print_entry(&table, widths, column, table.entry(table.context, row, column).text);
}
