// A list drawn as a table, one page of it at a time. Only the rows that are shown are ever read.
// The page that shows it owns the ListView. Where rows come and go, the selection stays with its
// item, and a row that has just taken another's place cannot be entered.
#pragma once

#include "screen/ui.h"
#include "text/table.h"

typedef struct {
    bool is_name;   // may be cut short
    int drop_order; // in a narrow window 1 goes first, then 2; 0 stays
} ListColumn;

enum { LIST_MAX_ROWS = 64 }; // on one page

// What a row, or the selection, stood for when it was last seen.
typedef struct {
    uint64_t id;
    int64_t held_until_ms; // it has changed by itself, and the player may still mean the old one
} ListSlot;

typedef struct {
    Table table; // its last column says what entering the row does; `rows` is not read
    const ListColumn *columns;
    bool click_selects; // elsewhere than on that; otherwise any click enters the row
    uint64_t (*id_of)(const Ui *ui, int row); // if rows come and go; 0 while the row is not known

    int count;
    int selected;
    int page_size; // as last drawn
    ListSlot selection;
    ListSlot rows[LIST_MAX_ROWS]; // of the page that is shown
} ListView;

typedef enum { LIST_IGNORED, LIST_MOVED, LIST_ENTERED } ListResult;

// Applies an action that moves the selection or enters a row, which is then the selected one.
ListResult list_act(ListView *list, Ui *ui, Action action);

// For when rows have come or gone.
void list_set_count(ListView *list, const Ui *ui, int count);

// A column with nothing in it is left out. An empty list shows `if_empty`.
void list_draw(ListView *list, Ui *ui, Rect area, const char *if_empty);
