#include "screen/views/table_view.h"

#include "screen/canvas.h"

enum {
    COLUMN_GAP = 2,
    MARGIN = 2,         // for the pointer, and one less at the right
    SHORTEST_NAME = 10, // other columns go before a name is cut to less
    HEADING_ROW = -1,
};

typedef struct {
    const Ui *ui;
    const Table *table;
    int first; // the rows that are shown
    int end;
    int widths[TABLE_MAX_COLUMNS]; // 0: left out
} Shown;

int table_page_size(Rect room)
{
    return larger(1, room.height - 2); // the heading, and the way to other pages
}

static Phrase text_at(const Shown *shown, int row, int column)
{
    const char *heading = shown->table->columns[column].heading;
    if (row == HEADING_ROW)
        return phrase("%s", heading ? _(heading) : "");
    return shown->table->text(shown->ui, row, column);
}

static void measure(Shown *shown)
{
    for (int column = 0; column < shown->table->column_count; column++) {
        int width = 0;
        for (int row = shown->first; row < shown->end; row++)
            width = larger(width, canvas_width(text_at(shown, row, column).text));
        if (width > 0)
            width = larger(width, canvas_width(text_at(shown, HEADING_ROW, column).text));
        shown->widths[column] = width;
    }
}

static int total_width(const Shown *shown, int longest_name)
{
    int total = 2 * MARGIN - 1 - COLUMN_GAP;
    for (int column = 0; column < shown->table->column_count; column++) {
        int width = shown->widths[column];
        if (shown->table->columns[column].is_name)
            width = smaller(width, longest_name);
        total += width > 0 ? width + COLUMN_GAP : 0;
    }
    return total;
}

// The first columns to give way do so for whole names, and the others only for short ones.
// Returns the table's width.
static int fit(Shown *shown, int room)
{
    const Table *table = shown->table;
    for (int turn = 1; turn < table->column_count; turn++)
        for (int column = 0; column < table->column_count; column++)
            if (table->columns[column].gives_way == turn &&
                total_width(shown, turn == 1 ? room : SHORTEST_NAME) > room)
                shown->widths[column] = 0;
    int longest_name = room;
    while (longest_name > 1 && total_width(shown, longest_name) > room)
        longest_name--;
    for (int column = 0; column < table->column_count; column++)
        if (table->columns[column].is_name)
            shown->widths[column] = smaller(shown->widths[column], longest_name);
    return total_width(shown, longest_name);
}

// Returns the place of the last column.
static Rect draw_row(const Shown *shown, int row, Rect line, Style style)
{
    canvas_fill(line, style);
    if (style == STYLE_SELECTED || (row == shown->ui->list.selected && shown->table->click_selects))
        canvas_text(line, ALIGN_LEFT, style, canvas_glyphs()->pointer);
    Rect cell = {line.x + MARGIN - COLUMN_GAP, line.y, 0, 1};
    for (int column = 0; column < shown->table->column_count; column++) {
        if (shown->widths[column] == 0)
            continue;
        cell.x += cell.width + COLUMN_GAP;
        cell.width = shown->widths[column];
        canvas_text(cell, ALIGN_LEFT, style, text_at(shown, row, column).text);
    }
    return cell;
}

static void draw_pager(const Shown *shown, Rect line, Targets *targets)
{
    enum { ARROW_WIDTH = 3 };
    int count = ui_row_count(shown->ui);
    Phrase place = phrase(_("%d-%d of %d"), shown->first + 1, shown->end, count);
    line = rect_centred(line, canvas_width(place.text) + 2 * ARROW_WIDTH, 1);
    canvas_text(line, ALIGN_CENTRE, STYLE_FAINT, place.text);
    Rect back = {line.x, line.y, ARROW_WIDTH, 1};
    Rect on = {line.x + line.width - ARROW_WIDTH, line.y, ARROW_WIDTH, 1};
    canvas_text(back, ALIGN_CENTRE, shown->first > 0 ? STYLE_STRONG : STYLE_FAINT,
                canvas_glyphs()->previous);
    canvas_text(on, ALIGN_CENTRE, shown->end < count ? STYLE_STRONG : STYLE_FAINT,
                canvas_glyphs()->next);
    targets_add(targets, back, (Action){ACTION_TURN_PAGE, -1});
    targets_add(targets, on, (Action){ACTION_TURN_PAGE, 1});
}

void table_view(const Ui *ui, const Table *table, Rect room, Targets *targets)
{
    int page_size = table_page_size(room);
    int count = ui_row_count(ui);
    Shown shown = {.ui = ui, .table = table};
    shown.first = ui->list.selected - ui->list.selected % page_size;
    shown.end = smaller(shown.first + page_size, count);
    measure(&shown);
    if (count > page_size)
        draw_pager(&shown, rect_row(room, room.height - 1), targets);

    room = rect_centred(room, fit(&shown, room.width), room.height);
    draw_row(&shown, HEADING_ROW, rect_row(room, 0), STYLE_FAINT);
    for (int row = shown.first; row < shown.end; row++) {
        Rect line = rect_row(room, 1 + row - shown.first);
        bool focused = row == ui->list.selected && ui->focus.kind == ACTION_NONE;
        Rect last = draw_row(&shown, row, line, focused ? STYLE_SELECTED : STYLE_PLAIN);
        targets_add(targets, line,
                    (Action){table->click_selects ? ACTION_SELECT_ROW : ACTION_ENTER_ROW, row});
        if (shown.widths[table->column_count - 1] > 0)
            targets_add(targets, last, (Action){ACTION_ENTER_ROW, row});
    }
}
