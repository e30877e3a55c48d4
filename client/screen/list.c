#include "screen/list.h"

#include "clock.h"
#include "screen/widgets.h"
#include "text/language.h"

#include <string.h>

enum {
    MARGIN = 2,         // for the pointer, and one less at the right
    SHORTEST_NAME = 10, // other columns go before a name is cut to less
    HEADING_ROW = -1,
};

typedef struct {
    const ListView *list;
    Table table;
    int first; // the rows that are shown
    int end;
    int widths[TABLE_MAX_COLUMNS]; // 0: left out
} Shown;

static Phrase text_at(const Table *table, int row, int column)
{
    return row == HEADING_ROW ? phrase("%s", table->heading(column))
                              : table->entry(table->context, (size_t)row, column);
}

// "Computer (hard)" without its detail. `context` is the whole table.
static Phrase brief_entry(const void *context, size_t row, int column)
{
    static const char *const DETAILS[] = {" (", ", ", " on ", "（", "，"};
    Phrase text = text_at(context, (int)row, column);
    for (size_t i = 0; i < COUNT_OF(DETAILS); i++) {
        char *detail = strstr(text.text, DETAILS[i]);
        if (detail && detail > text.text)
            *detail = '\0';
    }
    return text;
}

static int total_width(const Shown *shown, int longest_name)
{
    int total = 2 * MARGIN - 1 - TABLE_COLUMN_GAP;
    for (int column = 0; column < shown->list->table.columns; column++) {
        int width = shown->widths[column];
        if (shown->list->columns[column].is_name)
            width = smaller(width, longest_name);
        total += width > 0 ? width + TABLE_COLUMN_GAP : 0;
    }
    return total;
}

// The first columns are dropped for whole names, and the others only for short ones.
// Returns whether no name is cut.
static bool fit(Shown *shown, int width)
{
    const ListView *list = shown->list;
    memset(shown->widths, 0, sizeof shown->widths);
    table_measure(&shown->table, (size_t)shown->first, (size_t)shown->end, shown->widths);
    for (int pass = 1; pass < list->table.columns; pass++)
        for (int column = 0; column < list->table.columns; column++)
            if (list->columns[column].drop_order == pass &&
                total_width(shown, pass == 1 ? width : SHORTEST_NAME) > width)
                shown->widths[column] = 0;
    int longest_name = width;
    while (longest_name > 1 && total_width(shown, longest_name) > width)
        longest_name--;
    for (int column = 0; column < list->table.columns; column++)
        if (list->columns[column].is_name)
            shown->widths[column] = smaller(shown->widths[column], longest_name);
    return longest_name == width;
}

// Returns the place of the last column.
static Rect draw_row(const Shown *shown, int row, Rect line, Style style)
{
    canvas_fill(line, style);
    if (style == STYLE_SELECTED || (row == shown->list->selected && shown->list->click_selects))
        canvas_text(line, ALIGN_LEFT, style, canvas_glyphs()->pointer);
    Rect cell = {line.x + MARGIN - TABLE_COLUMN_GAP, line.y, 0, 1};
    for (int column = 0; column < shown->list->table.columns; column++) {
        if (shown->widths[column] == 0)
            continue;
        cell.x += cell.width + TABLE_COLUMN_GAP;
        cell.width = shown->widths[column];
        canvas_text(cell, ALIGN_LEFT, style, text_at(&shown->table, row, column).text);
    }
    return cell;
}

static void draw_pager(const Shown *shown, Ui *ui, Rect line)
{
    enum { ARROW_WIDTH = 3 };
    int count = shown->list->count;
    Phrase place = phrase(_("%d-%d of %d"), shown->first + 1, shown->end, count);
    line = rect_centred(line, language_width(place.text) + 2 * ARROW_WIDTH, 1);
    canvas_text(line, ALIGN_CENTRE, STYLE_FAINT, place.text);
    Rect back = {line.x, line.y, ARROW_WIDTH, 1};
    Rect on = {line.x + line.width - ARROW_WIDTH, line.y, ARROW_WIDTH, 1};
    canvas_text(back, ALIGN_CENTRE, shown->first > 0 ? STYLE_STRONG : STYLE_FAINT,
                canvas_glyphs()->previous);
    canvas_text(on, ALIGN_CENTRE, shown->end < count ? STYLE_STRONG : STYLE_FAINT,
                canvas_glyphs()->next);
    ui_add_target(ui, (Target){back, {ACTION_TURN_PAGE, -1}, true});
    ui_add_target(ui, (Target){on, {ACTION_TURN_PAGE, 1}, true});
}

static uint64_t id_at(const ListView *list, const Ui *ui, int row)
{
    return list->id_of && row < list->count ? list->id_of(ui, row) : 0;
}

static void update_slot(ListSlot *slot, uint64_t id)
{
    if (slot->id != 0 && slot->id != id)
        slot->held_until_ms = clock_ms() + HOLD_MS;
    slot->id = id;
}

void list_draw(ListView *list, Ui *ui, Rect area, const char *if_empty)
{
    list->page_size = clamp(area.height - 2, 1, LIST_MAX_ROWS); // less the heading and the pager
    int first = list->selected - list->selected % list->page_size;
    for (int i = 0; i < list->page_size; i++)
        update_slot(&list->rows[i], id_at(list, ui, first + i));
    if (list->count == 0) {
        draw_message(area, STYLE_PLAIN, if_empty);
        return;
    }
    Shown shown = {.list = list, .table = list->table, .first = first};
    shown.end = smaller(shown.first + list->page_size, list->count);
    if (!fit(&shown, area.width)) {
        shown.table.entry = brief_entry;
        shown.table.context = &list->table;
        fit(&shown, area.width);
    }
    if (list->count > list->page_size)
        draw_pager(&shown, ui, rect_row(area, area.height - 1));

    area = rect_centred(area, total_width(&shown, area.width), area.height);
    draw_row(&shown, HEADING_ROW, rect_row(area, 0), STYLE_FAINT);
    int on_click = list->click_selects ? ACTION_SELECT_ROW : ACTION_ENTER_ROW;
    for (int row = shown.first; row < shown.end; row++) {
        Rect line = rect_row(area, 1 + row - shown.first);
        bool focused = row == list->selected && ui->focus.kind == ACTION_NONE;
        Rect last = draw_row(&shown, row, line, focused ? STYLE_SELECTED : STYLE_PLAIN);
        ui_add_target(ui, (Target){line, {on_click, row}, false});
        if (shown.widths[list->table.columns - 1] > 0)
            ui_add_target(ui, (Target){last, {ACTION_ENTER_ROW, row}, false});
    }
}

void list_set_count(ListView *list, const Ui *ui, int count)
{
    uint64_t wanted = list->selection.id;
    list->count = count;
    for (int row = 0; wanted && row < count && id_at(list, ui, list->selected) != wanted; row++)
        if (id_at(list, ui, row) == wanted)
            list->selected = row;
    list->selected = clamp(list->selected, 0, count - 1);
    update_slot(&list->selection, id_at(list, ui, list->selected));
}

ListResult list_act(ListView *list, Ui *ui, Action action)
{
    int size = larger(1, list->page_size);
    int row = list->selected;
    if (action.kind == ACTION_VERTICAL || action.kind == ACTION_SCROLL)
        row += action.value;
    else if (action.kind == ACTION_HORIZONTAL || action.kind == ACTION_TURN_PAGE)
        row += action.value * size;
    else if (action.kind == ACTION_JUMP)
        row += action.value * list->count;
    else if (action.kind == ACTION_SELECT_ROW || action.kind == ACTION_ENTER_ROW)
        row = action.value;
    else if (action.kind != ACTION_ENTER || clock_ms() < list->selection.held_until_ms)
        return LIST_IGNORED;
    bool enters =
        action.kind == ACTION_ENTER ||
        (action.kind == ACTION_ENTER_ROW && clock_ms() >= list->rows[row % size].held_until_ms);
    if (enters && row >= list->count)
        return LIST_IGNORED;
    row = clamp(row, 0, list->count - 1);
    if (row / size != list->selected / size) // the player turns the page, and expects other rows
        memset(list->rows, 0, sizeof list->rows);
    list->selected = row;
    list->selection = (ListSlot){.id = id_at(list, ui, row)};
    if (!enters)
        ui_reset_focus(ui);
    return enters ? LIST_ENTERED : LIST_MOVED;
}
