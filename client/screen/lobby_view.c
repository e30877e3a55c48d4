#include "views.h"

#include "widgets.h"
#include "words.h"

#include <string.h>

enum {
    COLUMN_GAP = 2,
    POINTER_WIDTH = 2,
    TABLE_COLUMNS = LIST_COLUMNS + 1, // and what choosing the row does
    HEADING_ROW = -1,
};

static Phrase table_text(const ModelView *view, int row, int column)
{
    if (row == HEADING_ROW)
        return phrase("%s", column < LIST_COLUMNS ? words_list_heading(column) : "");
    if (column < LIST_COLUMNS)
        return words_list_entry(&view->list.games[row], column);
    return phrase("[%s]", view->list.games[row].phase == PHASE_WAITING ? _("Join") : _("Watch"));
}

// The widest column gives way until the table fits. Returns the table's width.
static int measure_columns(const ModelView *view, int room, int widths[static TABLE_COLUMNS])
{
    int total = POINTER_WIDTH - COLUMN_GAP + 1;
    for (int column = 0; column < TABLE_COLUMNS; column++) {
        widths[column] = 0;
        for (int row = HEADING_ROW; row < view->list.count; row++)
            widths[column] =
                larger(widths[column], canvas_width(table_text(view, row, column).text));
        total += widths[column] + COLUMN_GAP;
    }
    for (; total > room; total--) {
        int widest = 0;
        for (int column = 1; column < LIST_COLUMNS; column++)
            if (widths[column] > widths[widest])
                widest = column;
        widths[widest]--;
    }
    return total;
}

static void draw_row(const ModelView *view, int row, const int *widths, Rect room, Style style)
{
    canvas_fill(room, style);
    if (style == STYLE_SELECTED)
        canvas_text(room, ALIGN_LEFT, style, canvas_glyphs()->pointer);
    room.x += POINTER_WIDTH;
    for (int column = 0; column < TABLE_COLUMNS; column++) {
        room.width = widths[column];
        canvas_text(room, ALIGN_LEFT, style, table_text(view, row, column).text);
        room.x += room.width + COLUMN_GAP;
    }
}

static void draw_table(const Ui *ui, Rect room, Targets *targets)
{
    int widths[TABLE_COLUMNS];
    room = rect_centred(room, measure_columns(ui->view, room.width, widths), room.height);
    draw_row(ui->view, HEADING_ROW, widths, rect_row(room, 0), STYLE_FAINT);

    int selected = ui_selected_row(ui);
    int page_size = room.height - 2;
    int first = selected - selected % page_size;
    for (int row = first; row < smaller(first + page_size, ui->view->list.count); row++) {
        Rect line = rect_row(room, 1 + row - first);
        bool focused = row == selected && ui->focus.kind == ACTION_NONE;
        draw_row(ui->view, row, widths, line, focused ? STYLE_SELECTED : STYLE_PLAIN);
        targets_add(targets, line, (Action){ACTION_ENTER_GAME, row});
    }
    if (ui->view->list.count > page_size)
        canvas_text(rect_row(room, room.height - 1), ALIGN_RIGHT, STYLE_FAINT,
                    phrase("%d/%d", selected + 1, ui->view->list.count).text);
}

// Draws the heading and the buttons, and returns the room between them.
static Rect draw_sheet(const Ui *ui, Rect room, const char *heading, Targets *targets)
{
    enum { ROOMY_HEIGHT = 14 };
    int margin = room.height >= ROOMY_HEIGHT;
    room = rect_inset(room, 0, margin);
    Menu menu = menu_of_page(ui);
    canvas_text(room, ALIGN_CENTRE, STYLE_STRONG, heading);
    widgets_button_row(ui, &menu, rect_row(room, room.height - 1), targets);
    return rect_inset(room, 0, 1 + margin);
}

static void draw_message(Rect room, const char *text)
{
    room = rect_centred(room, room.width, canvas_paragraph_height(room.width, text));
    canvas_paragraph(room, ALIGN_CENTRE, STYLE_PLAIN, text);
}

void lobby_view(const Ui *ui, Rect room, Targets *targets)
{
    room = draw_sheet(ui, room, _("Join or watch"), targets);
    if (!ui->listed)
        draw_message(room, _("One moment..."));
    else if (ui->view->list.count == 0)
        draw_message(room, _("Nobody is playing. Host a game, and others can join it."));
    else
        draw_table(ui, room, targets);
}

// Its indented lines are commands, which stand out.
static void draw_invitation(Rect room, Phrase invitation)
{
    int spare = room.height - canvas_paragraph_height(room.width, invitation.text);
    int gap = spare >= room.height / 2;
    int row = larger(0, spare / 2 - gap);
    char *rest = invitation.text;
    while (rest) {
        const char *line = strsep(&rest, "\n");
        size_t indent = strspn(line, " ");
        Rect below = {room.x, room.y + row, room.width, room.height - row};
        row +=
            canvas_paragraph(below, ALIGN_CENTRE, indent ? STYLE_GOOD : STYLE_PLAIN, line + indent);
        if (indent && rest && *rest != ' ')
            row += gap;
    }
}

void waiting_view(const Ui *ui, Rect room, Targets *targets)
{
    room = draw_sheet(ui, room, words_state(&ui->view->game).text, targets);
    if (ui->view->game.you != MARK_NONE)
        draw_invitation(room, model_invitation(ui->model));
}
