#include "table.h"

#include "language.h"

#include <stdio.h>

enum { COLUMN_GAP = 2 };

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
        for (int column = 0; column < last; column++) {
            Phrase text = text_at(&table, line, column);
            printf("%s%*s", text.text, widths[column] - language_width(text.text) + COLUMN_GAP, "");
        }
        puts(text_at(&table, line, last).text);
    }
}
