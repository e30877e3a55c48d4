#include "screen/widgets.h"

#include "screen/decoder.h"
#include "text/language.h"

#include <ctype.h>
#include <string.h>

enum {
    PADDING = 2, // of a button: a bracket and a space
    TIGHT_PADDING = 1,
    BUTTON_WIDTH = 22, // in a row, at least
    CHOICE_WIDTH = 13, // the value and its two arrows
    FIELD_WIDTH = 25,
    TALL_HEIGHT = 14,       // of a panel
    SPACIOUS_HEIGHT = 16,   // of a panel
    NARROW_WIDTH = 20,      // of a panel, or less
    TWO_COLUMNS_WIDTH = 39, // of a panel, or more
};

// Buttons

// At the right of `row`.
static void draw_choice(Ui *ui, const Button *button, Rect row, Style style)
{
    Rect choice = {row.x + row.width - CHOICE_WIDTH, row.y, CHOICE_WIDTH, 1};
    canvas_text(choice, ALIGN_LEFT, style, canvas_glyphs()->previous);
    canvas_text(rect_inset(choice, 1, 0), ALIGN_CENTRE, style, button->choice);
    canvas_text(choice, ALIGN_RIGHT, style, canvas_glyphs()->next);
    ui_add_target(ui, (Target){{choice.x - 1, choice.y, 3, 1}, {button->action.kind, -1}, true});
}

static Phrase key_label(const Button *button)
{
    return button->key == ESCAPE ? phrase("Esc") : phrase("%c", button->key);
}

// What stands at its right: its value, or its key after a space.
static int tail_width(const Button *button)
{
    if (*button->choice)
        return 1 + CHOICE_WIDTH;
    return button->key ? 1 + language_width(key_label(button).text) : 0;
}

static int full_width(const Button *button, int padding)
{
    return language_width(button->label) + tail_width(button) + 2 * padding;
}

static void draw_label(const Button *button, Rect row, Style style)
{
    const char *letter = strchr(button->label, button->key);
    if (!letter)
        letter = strchr(button->label, tolower(button->key));
    canvas_text(row, ALIGN_LEFT, style, button->label);
    if (!letter || !*letter)
        return;
    row.x += language_width(phrase("%.*s", (int)(letter - button->label), button->label).text);
    canvas_character((Point){row.x, row.y}, style | STYLE_UNDERLINED, (wchar_t)*letter);
}

// A label that is too long wraps if `slot` has the rows, and otherwise takes the key's place.
static void draw_button(Ui *ui, const Button *button, Rect slot, int padding)
{
    bool focused = action_equals(ui->focus, button->action);
    Style style = focused ? STYLE_SELECTED : STYLE_PLAIN;
    Style trim = focused ? STYLE_SELECTED : STYLE_FAINT;
    bool is_held = button->action.kind == ACTION_VERB && ui_is_held(ui);
    if (is_held || button->is_inactive)
        style = trim = STYLE_FAINT;
    else if (button->stands_out)
        style = trim = focused ? STYLE_GOOD_SELECTED : STYLE_GOOD;
    if (!is_held)
        ui_add_target(ui, (Target){slot, button->action, button->repeats || *button->choice});
    canvas_fill(slot, style);
    canvas_text(slot, ALIGN_LEFT, trim, focused ? canvas_glyphs()->pointer : "[");
    Rect last_row = rect_row(slot, slot.height - 1);
    canvas_text(last_row, ALIGN_RIGHT, trim, focused ? " " : "]");

    Rect inside = rect_inset(slot, padding, 0);
    last_row = rect_inset(last_row, padding, 0);
    bool has_tail = *button->choice || slot.height > 1 || full_width(button, padding) <= slot.width;
    if (*button->choice)
        draw_choice(ui, button, last_row, style);
    else if (has_tail)
        canvas_text(last_row, ALIGN_RIGHT, trim, key_label(button).text);
    if (slot.height == 1 || !*button->choice)
        inside.width -= has_tail ? tail_width(button) : 0;
    if (slot.height > 1)
        canvas_paragraph(inside, ALIGN_LEFT, style, button->label);
    else
        draw_label(button, inside, style);
}

static int total_width(const Menu *menu, int padding)
{
    int width = 0;
    for (int i = 0; i < menu->count; i++)
        width += full_width(&menu->buttons[i], padding);
    return width;
}

// They are of one width where that fits, and otherwise share what their labels leave.
void draw_button_row(Ui *ui, const Menu *menu, Rect row)
{
    int padding = total_width(menu, PADDING) + menu->count <= row.width ? PADDING : TIGHT_PADDING;
    int spare = row.width - total_width(menu, padding);
    int pitch = BUTTON_WIDTH;
    for (int i = 0; i < menu->count; i++)
        pitch = larger(pitch, full_width(&menu->buttons[i], padding) + 2);
    bool is_wide = row.width >= menu->count * pitch;
    int share = spare / menu->count;
    int gap = is_wide ? 2 : share > 0;
    int used = is_wide ? menu->count * pitch : row.width - spare % menu->count;
    Rect slot = {row.x + (row.width - used + gap) / 2, row.y, 0, 1};
    for (const Button *button = menu->buttons; button < menu->buttons + menu->count; button++) {
        int least = full_width(button, padding);
        slot.width = smaller((is_wide ? pitch : least + share) - gap, row.x + row.width - slot.x);
        draw_button(ui, button, slot, padding);
        slot.x += slot.width + gap;
    }
}

// Frames and text

Rect draw_dialog(Ui *ui, Rect screen, int width, int rows)
{
    int padding = screen.height >= rows + DIALOG_FRAME_ROWS + 3;
    Rect box = rect_centred(screen, width, rows + DIALOG_FRAME_ROWS + 3 * padding);
    canvas_fade(screen);
    canvas_fill(rect_centred(screen, box.width + 2, box.height), STYLE_PLAIN);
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

// Buttons flow through `area` from left to right. Each takes as many pitches as it needs.
typedef struct {
    Rect area;
    int pitch;
    int padding;
    Rect slot; // the one last handed out
} Flow;

static Flow flow_begin(const Panel *panel)
{
    Rect area = panel->free;
    area.width -= (area.width + 1) % panel->pitch;
    Flow flow = {area,
                 panel->pitch,
                 panel->narrow ? TIGHT_PADDING : PADDING,
                 {area.x + area.width, area.y, 0, 0}};
    for (int i = 0; i < panel->buttons.count; i++)
        if (full_width(&panel->buttons.buttons[i], PADDING) >= flow.pitch)
            flow.padding = TIGHT_PADDING;
    return flow;
}

static Rect flow_next(Flow *flow, const Button *button)
{
    Rect area = flow->area;
    int needed = full_width(button, flow->padding);
    int width = smaller((needed / flow->pitch + 1) * flow->pitch - 1, area.width);
    Rect slot = {flow->slot.x + flow->slot.width + 1, flow->slot.y, width, 1};
    if (slot.x + width > area.x + area.width)
        slot = (Rect){area.x, flow->slot.y + flow->slot.height, width, 1};
    if (needed > width) {
        int label_width = width - 2 * flow->padding - tail_width(button);
        slot.height = *button->choice ? 2 : canvas_paragraph_height(label_width, button->label);
    }
    flow->slot = slot;
    return slot;
}

static int flow_rows(const Flow *flow)
{
    return flow->slot.y + flow->slot.height - flow->area.y;
}

static int rows_needed(const Panel *panel)
{
    Flow flow = flow_begin(panel);
    for (int i = 0; i < panel->buttons.count; i++)
        flow_next(&flow, &panel->buttons.buttons[i]);
    return flow_rows(&flow);
}

Panel panel_begin(Ui *ui, const Layout *layout)
{
    Rect area = layout->panel;
    Menu all = ui_page_menu(ui);
    Panel panel = {.ui = ui,
                   .free = area,
                   .pitch = (area.width + 1) / (area.width >= TWO_COLUMNS_WIDTH ? 2 : 1),
                   .tall = area.height >= TALL_HEIGHT,
                   .narrow = area.width <= NARROW_WIDTH,
                   .stacked = layout->is_stacked,
                   .board = &layout->board};
    panel.spacious = area.height >= SPACIOUS_HEIGHT && !panel.narrow;
    for (const Button *button = all.buttons; button < all.buttons + all.count; button++) {
        Menu *menu = button->is_prompt ? &panel.prompts : &panel.buttons;
        menu->buttons[menu->count++] = *button;
    }
    if (panel.stacked && rows_needed(&panel) > layout->most_button_rows)
        panel.pitch = 1; // like words
    panel.button_rows = smaller(rows_needed(&panel), layout->most_button_rows);
    return panel;
}

int panel_spare_rows(const Panel *panel)
{
    return panel->free.height - panel->button_rows;
}

Rect panel_allot(Panel *panel, int rows)
{
    Rect taken = panel->free;
    taken.height = clamp(rows, 0, panel->stacked ? panel_spare_rows(panel) : taken.height);
    panel->free = rect_below(panel->free, taken.height);
    return taken;
}

void panel_headline(Panel *panel, Style style, const char *text)
{
    const Menu *prompts = &panel->prompts;
    Rect area = panel_allot(panel, panel->spacious ? 5 : 1 + panel->narrow + panel->tall);
    if (panel->spacious) { // level with the top of the board; a second row takes the gap below it
        area = rect_below(area, 1);
        area.height -= prompts->count == 0 && language_width(text) <= area.width - 2;
        canvas_grid(area, 1, 1, &canvas_glyphs()->thin,
                    style == STYLE_STRONG ? STYLE_FAINT : style);
        area = rect_inset(area, 1, 1);
    }
    if (prompts->count > 0 && area.height > 1) {
        area.height = smaller(area.height - 1, canvas_paragraph_height(area.width, text));
        draw_button_row(panel->ui, prompts,
                        rect_inset(rect_row(area, area.height), panel->spacious, 0));
    } else if (prompts->count > 0) {
        int width = total_width(prompts, PADDING) + prompts->count;
        area.width -= width;
        draw_button_row(panel->ui, prompts, (Rect){area.x + area.width, area.y, width, 1});
        if (language_width(text) >= area.width) // the status says it too
            return;
    }
    canvas_paragraph(area, ALIGN_CENTRE, style, text);
}

static Rect in_corner(const Flow *flow, Rect slot)
{
    slot.x = flow->area.x + flow->area.width - slot.width;
    slot.y = flow->area.y + flow->area.height - slot.height;
    return slot;
}

// The end of the run of buttons from `first` that fits together with `more`.
static int run_end(Flow flow, const Menu *menu, int first, const Button *more)
{
    int end = first;
    for (; end < menu->count; end++) {
        flow_next(&flow, &menu->buttons[end]);
        Flow with_more = flow;
        flow_next(&with_more, more);
        if (flow_rows(&with_more) > flow.area.height)
            break;
    }
    return larger(end, first + 1);
}

// Where not all fit, those around the focused one do, and a last button leads to the next few.
static void draw_some_buttons(Ui *ui, Flow flow, const Menu *menu)
{
    Button more = {.label = _("More")};
    int focused = menu_find(menu, ui->focus);
    int first = 0;
    int end = run_end(flow, menu, first, &more);
    while (end <= focused) {
        first = end;
        end = run_end(flow, menu, first, &more);
    }
    for (int i = first; i < end; i++)
        draw_button(ui, &menu->buttons[i], flow_next(&flow, &menu->buttons[i]), flow.padding);
    more.action = (Action){ACTION_FOCUS, end % menu->count - focused};
    Rect slot = flow_next(&flow, &more);
    if (flow_rows(&flow) <= flow.area.height) // where it can be clicked again
        draw_button(ui, &more, in_corner(&flow, slot), flow.padding);
}

static bool has_groups(const Menu *menu)
{
    for (int i = 0; i < menu->count; i++)
        if (menu->buttons[i].begins_group)
            return true;
    return false;
}

void panel_end(Panel *panel)
{
    const Menu *menu = &panel->buttons;
    if (panel->stacked)
        panel_allot(panel, panel_spare_rows(panel));
    else if (panel_spare_rows(panel) > 0)
        panel_allot(panel, panel->tall);
    Flow flow = flow_begin(panel);
    int rows = rows_needed(panel);
    int spare = panel->free.height - rows;
    if (spare < 0) {
        draw_some_buttons(panel->ui, flow, menu);
        return;
    }
    bool spaced = !has_groups(menu) && spare >= rows - 1;
    for (int i = 0, gaps = 0; i < menu->count; i++) {
        const Button *button = &menu->buttons[i];
        Rect slot = flow_next(&flow, button);
        if (i > 0 && slot.x == flow.area.x && (spaced || button->begins_group) && gaps < spare &&
            panel->spacious)
            gaps++;
        slot.y += gaps;
        draw_button(panel->ui, button,
                    button->action.kind == ACTION_BACK ? in_corner(&flow, slot) : slot,
                    flow.padding);
    }
}
