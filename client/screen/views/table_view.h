// A list as a table, one page of it at a time. Only the rows that are shown are ever looked at.
#pragma once

#include "screen/pages/state.h"

enum { TABLE_MAX_COLUMNS = 8 };

typedef struct {
    const char *heading; // not yet translated; may be NULL
    bool is_name;        // may be cut short
    int gives_way;       // in a narrow window 1 goes first, then 2; 0 stays
} TableColumn;

typedef struct {
    int column_count;
    const TableColumn *columns; // the last says what entering the row does
    bool click_selects;         // elsewhere than on that; otherwise any click enters the row
    Phrase (*text)(const Ui *ui, int row, int column);
} Table;

// How many rows of the list fit.
int table_page_size(Rect room);

// A column with nothing in it is left out.
void table_view(const Ui *ui, const Table *table, Rect room, Targets *targets);
