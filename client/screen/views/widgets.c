#include "screen/views/widgets.h"

#include "game/words.h"
#include "screen/pages/choices.h"

enum {
    BUTTON_PADDING = 2, // a bracket and a space
    BUTTON_WIDTH = 22,  // in a row
    CHOICE_WIDTH = 13,  // the value and its two arrows
    FRAME_ROWS = 3,     // of a dialog: the edges and the buttons
};

// Returns the columns used, at the right of `room`.
static int draw_choice(const Ui *ui, ActionKind kind, Rect room, Style style, Targets *targets)
{
    Rect choice = {room.x + room.width - CHOICE_WIDTH, room.y, CHOICE_WIDTH, 1};
    canvas_text(choice, ALIGN_LEFT, style, canvas_glyphs()->previous);
    canvas_text(rect_inset(choice, 1, 0), ALIGN_CENTRE, style, choices_name(&ui->setup, kind).text);
    canvas_text(choice, ALIGN_RIGHT, style, canvas_glyphs()->next);
    targets_add(targets, (Rect){choice.x - 1, choice.y, 3, 1}, (Action){kind, -1});
    return CHOICE_WIDTH;
}

void widgets_button(const Ui *ui, const Button *button, Rect room, Targets *targets)
{
    bool focused = action_equals(ui->focus, button->action);
    Style style = focused ? STYLE_SELECTED : STYLE_PLAIN;
    Style trim = focused ? STYLE_SELECTED : STYLE_FAINT;
    if (button->stands_out)
        style = trim = focused ? STYLE_GOOD_SELECTED : STYLE_GOOD;
    room.height = 1;
    targets_add(targets, room, button->action);
    canvas_fill(room, style);
    canvas_text(room, ALIGN_LEFT, trim, focused ? canvas_glyphs()->pointer : "[");
    canvas_text(room, ALIGN_RIGHT, trim, focused ? " " : "]");

    Rect inside = rect_inset(room, BUTTON_PADDING, 0);
    if (menu_is_choice(button->action)) {
        inside.width -= draw_choice(ui, button->action.kind, inside, style, targets);
    } else {
        Phrase key = button->key == ESCAPE ? phrase("Esc") : phrase("%c", button->key);
        if (canvas_width(button->label) + canvas_width(key.text) < inside.width)
            inside.width -= canvas_text(inside, ALIGN_RIGHT, trim, key.text);
    }
    canvas_text(inside, ALIGN_LEFT, style, button->label);
}

static int least_width(const Button *button)
{
    return canvas_width(button->label) + 2 * BUTTON_PADDING;
}

// They are of one width where there is room, and otherwise share what their labels leave.
void widgets_button_row(const Ui *ui, const Menu *menu, Rect room, Targets *targets)
{
    int spare = room.width;
    for (int i = 0; i < menu->count; i++)
        spare -= least_width(&menu->buttons[i]);
    bool is_roomy = room.width >= menu->count * BUTTON_WIDTH;
    int share = spare / menu->count;
    int gap = is_roomy ? 2 : share > 0;
    int used = is_roomy ? menu->count * BUTTON_WIDTH : room.width - spare % menu->count;
    Rect slot = {room.x + (room.width - used + gap) / 2, room.y, 0, 1};
    for (const Button *button = menu->buttons; button < menu->buttons + menu->count; button++) {
        slot.width = (is_roomy ? BUTTON_WIDTH : least_width(button) + share) - gap;
        widgets_button(ui, button, slot, targets);
        slot.x += slot.width + gap;
    }
}

Rect widgets_dialog(const Ui *ui, Rect area, int width, int rows, Targets *targets)
{
    int padding = area.height >= rows + FRAME_ROWS + 3;
    Rect box = rect_centred(area, width, rows + FRAME_ROWS + 3 * padding);
    canvas_fade(area);
    canvas_fill(rect_inset(box, -1, 0), STYLE_PLAIN);
    canvas_grid(box, 1, 1, &canvas_glyphs()->thick, STYLE_PLAIN);
    targets_add(targets, area, (Action){ACTION_BACK, 0});
    targets_add(targets, box, (Action){0});

    Rect inside = rect_inset(box, 2, 1 + padding);
    Menu menu = menu_in_front(ui);
    widgets_button_row(ui, &menu, rect_row(inside, inside.height - 1), targets);
    inside.height -= 1 + padding;
    return inside;
}
