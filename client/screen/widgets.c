#include "screen/widgets.h"

#include "screen/decoder.h"
#include "text/language.h"

enum {
    BUTTON_PADDING = 2, // a bracket and a space
    BUTTON_WIDTH = 22,  // in a row
    CHOICE_WIDTH = 13,  // the value and its two arrows
    FRAME_ROWS = 3,     // of a dialog: the edges and the buttons
    FIELD_WIDTH = 25,
    SPACIOUS_HEIGHT = 16, // of a panel
};

// Buttons

// Returns the columns used, at the right of `row`.
static int draw_choice(Ui *ui, const Button *button, Rect row, Style style)
{
    Rect choice = {row.x + row.width - CHOICE_WIDTH, row.y, CHOICE_WIDTH, 1};
    canvas_text(choice, ALIGN_LEFT, style, canvas_glyphs()->previous);
    canvas_text(rect_inset(choice, 1, 0), ALIGN_CENTRE, style, button->choice);
    canvas_text(choice, ALIGN_RIGHT, style, canvas_glyphs()->next);
    ui_add_target(ui, (Target){{choice.x - 1, choice.y, 3, 1}, {button->action.kind, -1}, true});
    return CHOICE_WIDTH;
}

static void draw_button(Ui *ui, const Button *button, Rect row)
{
    bool focused = action_equals(ui->focus, button->action);
    Style style = focused ? STYLE_SELECTED : STYLE_PLAIN;
    Style trim = focused ? STYLE_SELECTED : STYLE_FAINT;
    if (button->stands_out)
        style = trim = focused ? STYLE_GOOD_SELECTED : STYLE_GOOD;
    row.height = 1;
    ui_add_target(ui, (Target){row, button->action, button->repeats || *button->choice});
    canvas_fill(row, style);
    canvas_text(row, ALIGN_LEFT, trim, focused ? canvas_glyphs()->pointer : "[");
    canvas_text(row, ALIGN_RIGHT, trim, focused ? " " : "]");

    Rect inside = rect_inset(row, BUTTON_PADDING, 0);
    if (*button->choice) {
        inside.width -= draw_choice(ui, button, inside, style);
    } else {
        int shown = ui_key_shown(ui, button->key, button->alias);
        Phrase key = shown == ESCAPE ? phrase("Esc") : phrase("%c", shown);
        if (language_width(button->label) + language_width(key.text) < inside.width)
            inside.width -= canvas_text(inside, ALIGN_RIGHT, trim, key.text);
    }
    canvas_text(inside, ALIGN_LEFT, style, button->label);
}

static int least_width(const Button *button)
{
    return language_width(button->label) + 2 * BUTTON_PADDING;
}

// They are of one width where that fits, and otherwise share what their labels leave.
void draw_button_row(Ui *ui, const Menu *menu, Rect row)
{
    int spare = row.width;
    for (int i = 0; i < menu->count; i++)
        spare -= least_width(&menu->buttons[i]);
    bool is_wide = row.width >= menu->count * BUTTON_WIDTH;
    int share = spare / menu->count;
    int gap = is_wide ? 2 : share > 0;
    int used = is_wide ? menu->count * BUTTON_WIDTH : row.width - spare % menu->count;
    Rect slot = {row.x + (row.width - used + gap) / 2, row.y, 0, 1};
    for (const Button *button = menu->buttons; button < menu->buttons + menu->count; button++) {
        slot.width = (is_wide ? BUTTON_WIDTH : least_width(button) + share) - gap;
        draw_button(ui, button, slot);
        slot.x += slot.width + gap;
    }
}

// Frames and text

Rect draw_dialog(Ui *ui, Rect screen, int width, int rows)
{
    int padding = screen.height >= rows + FRAME_ROWS + 3;
    Rect box = rect_centred(screen, width, rows + FRAME_ROWS + 3 * padding);
    canvas_fade(screen);
    canvas_fill(rect_inset(box, -1, 0), STYLE_PLAIN);
    canvas_grid(box, 1, 1, &canvas_glyphs()->thick, STYLE_PLAIN);
    ui_add_target(ui, (Target){.rect = screen, .action = {ACTION_BACK, 0}});
    ui_add_target(ui, (Target){.rect = box});

    Rect inside = rect_inset(box, 2, 1 + padding);
    Menu menu = ui_front_menu(ui);
    draw_button_row(ui, &menu, rect_row(inside, inside.height - 1));
    inside.height -= 1 + padding;
    return inside;
}

void draw_message(Rect area, Style style, const char *text)
{
    area = rect_centred(area, area.width, canvas_paragraph_height(area.width, text));
    canvas_paragraph(area, ALIGN_CENTRE, style, text);
}

Rect draw_field(Rect area, Style style)
{
    Rect box = rect_centred(rect_row(area, 0), FIELD_WIDTH, 1);
    box.height = FIELD_HEIGHT;
    canvas_grid(box, 1, 1, &canvas_glyphs()->thin, style);
    return rect_inset(box, 2, 1);
}

// The panel

Panel panel_begin(const Ui *ui, Rect area)
{
    return (Panel){area, ui_page_menu(ui).count, area.height >= SPACIOUS_HEIGHT};
}

int panel_spare_rows(const Panel *panel)
{
    return panel->free.height - panel->button_rows;
}

Rect panel_take(Panel *panel, int rows)
{
    Rect taken = panel->free;
    taken.height = smaller(rows, taken.height);
    panel->free = rect_below(panel->free, taken.height);
    return taken;
}

static void take_gap(Panel *panel)
{
    panel_take(panel, panel->spacious);
}

void panel_headline(Panel *panel, Style style, const char *text)
{
    take_gap(panel); // level with the top of the board
    Rect area = panel_take(panel, panel->spacious ? 3 : 1);
    if (panel->spacious) {
        canvas_grid(area, 1, 1, &canvas_glyphs()->thin,
                    style == STYLE_STRONG ? STYLE_FAINT : style);
        area = rect_inset(area, 1, 1);
    }
    canvas_text(area, ALIGN_CENTRE, style, text);
    take_gap(panel);
}

// Where not all fit, those around the focused one do, and a last button leads to the next few.
static void draw_some_buttons(Ui *ui, Panel *panel, const Menu *menu)
{
    int at_once = larger(1, panel->free.height - 1);
    int focused = menu_find(menu, ui->focus);
    int first = larger(0, focused) / at_once * at_once;
    int next = first + at_once < menu->count ? first + at_once : 0;
    for (int i = first; i < first + at_once; i++) {
        Rect row = panel_take(panel, 1);
        if (i < menu->count)
            draw_button(ui, &menu->buttons[i], row);
    }
    const Button more = {.action = {ACTION_FOCUS, next - focused}, .label = _("More")};
    if (panel->free.height > 0)
        draw_button(ui, &more, panel_take(panel, 1));
}

static bool has_groups(const Menu *menu)
{
    for (int i = 0; i < menu->count; i++)
        if (menu->buttons[i].begins_group)
            return true;
    return false;
}

void panel_end(Ui *ui, Panel *panel)
{
    Menu menu = ui_page_menu(ui);
    take_gap(panel);
    int spare = panel_spare_rows(panel);
    if (spare < 0) {
        draw_some_buttons(ui, panel, &menu);
        return;
    }
    bool spaced = !has_groups(&menu) && panel->spacious && spare >= menu.count - 1;
    for (int i = 0; i < menu.count; i++) {
        if (menu.buttons[i].begins_group && spare-- > 0)
            take_gap(panel);
        draw_button(ui, &menu.buttons[i], panel_take(panel, 1 + spaced));
    }
}
