#include "line/table.h"

#include "text/language.h"

#include <stdio.h>

enum { COLUMN_GAP = 2 };

void table_print_padded(const char *text, int width)
{
    int padding = width - language_width(text);
    printf("%s%*s", text, (padding > 0 ? padding : 0) + COLUMN_GAP, "");
}

// The headings are line 0.
static Phrase text_at(const Table *table, size_t line, int column)
{
    return line == 0 ? phrase("%s", table->heading(column))
                     : table->entry(table->context, line - 1, column);
}

void table_print(Table table)
{
    int last = table.columns - 1;
    int widths[TABLE_MAX_COLUMNS] = {0};
    for (size_t line = 0; line <= table.rows; line++) {
        for (int column = 0; column < last; column++) {
            int width = language_width(text_at(&table, line, column).text);
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    for (size_t line = 0; line <= table.rows; line++) {
        for (int column = 0; column < last; column++)
            table_print_padded(text_at(&table, line, column).text, widths[column]);
        puts(text_at(&table, line, last).text);
    }
}
