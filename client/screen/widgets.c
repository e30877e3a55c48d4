#include "widgets.h"

#include "choices.h"
#include "words.h"

enum {
    BUTTON_PADDING = 2, // a bracket and a space
    BUTTON_WIDTH = 22,  // in a row
    CHOICE_WIDTH = 13,  // the value and its two arrows
};

Style widgets_mark_style(Mark mark)
{
    return mark == MARK_NONE ? STYLE_STRONG : mark == MARK_X ? STYLE_X : STYLE_O;
}

static Phrase chosen_value(const Ui *ui, ActionKind kind)
{
    if (kind == ACTION_LEVEL)
        return phrase("%s", words_level(ui->setup.level));
    return choices_board_name(ui->setup.rules);
}

// Returns the columns used, at the right of `room`.
static int draw_choice(const Ui *ui, ActionKind kind, Rect room, Style style, Targets *targets)
{
    Rect choice = {room.x + room.width - CHOICE_WIDTH, room.y, CHOICE_WIDTH, 1};
    canvas_text(choice, ALIGN_LEFT, style, canvas_glyphs()->previous);
    canvas_text(rect_inset(choice, 1, 0), ALIGN_CENTRE, style, chosen_value(ui, kind).text);
    canvas_text(choice, ALIGN_RIGHT, style, canvas_glyphs()->next);
    targets_add(targets, (Rect){choice.x - 1, choice.y, 3, 1}, (Action){kind, -1});
    return CHOICE_WIDTH;
}

void widgets_button(const Ui *ui, const Button *button, Rect room, Targets *targets)
{
    bool focused = action_equals(ui->focus, button->action);
    Style style = focused ? STYLE_SELECTED : STYLE_PLAIN;
    Style trim = focused ? STYLE_SELECTED : STYLE_FAINT;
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
        inside.width -= canvas_text(inside, ALIGN_RIGHT, trim, key.text) + 1;
    }
    canvas_text(inside, ALIGN_LEFT, style, button->label);
}

void widgets_button_row(const Ui *ui, const Menu *menu, Rect room, Targets *targets)
{
    int step = smaller(BUTTON_WIDTH, room.width / menu->count);
    int left = room.x + (room.width - step * menu->count) / 2;
    for (int i = 0; i < menu->count; i++) {
        Rect slot = {left + i * step, room.y, step, 1};
        widgets_button(ui, &menu->buttons[i], rect_inset(slot, 1, 0), targets);
    }
}
