#include "input.h"

#include "clock.h"
#include "menu.h"

#include <ctype.h>
#include <curses.h>

enum { DOUBLE_CLICK_MS = 400 };

// Beside the keys of the buttons, which come first.
static const struct {
    int key;
    Action action;
} BINDINGS[] = {
    {KEY_LEFT, {ACTION_HORIZONTAL, -1}},
    {'h', {ACTION_HORIZONTAL, -1}},
    {KEY_RIGHT, {ACTION_HORIZONTAL, 1}},
    {'l', {ACTION_HORIZONTAL, 1}},
    {KEY_UP, {ACTION_VERTICAL, -1}},
    {'k', {ACTION_VERTICAL, -1}},
    {KEY_DOWN, {ACTION_VERTICAL, 1}},
    {'j', {ACTION_VERTICAL, 1}},
    {'\t', {ACTION_FOCUS, 1}},
    {KEY_BTAB, {ACTION_FOCUS, -1}},
    {KEY_HOME, {ACTION_STEP, -WIRE_MAX_CELLS}},
    {KEY_END, {ACTION_STEP, WIRE_MAX_CELLS}},
    {ESCAPE, {ACTION_BACK, 0}},
    {'?', {ACTION_HELP, 0}},
    {KEY_F(1), {ACTION_HELP, 0}},
    {'q', {ACTION_QUIT, 0}},
    // Where these have no button, the refusal says why.
    {'i', {ACTION_HINT, 0}},
    {'u', {ACTION_UNDO, 0}},
    {'c', {ACTION_CLAIM, 0}},
};

static Action press_focused(const Ui *ui)
{
    if (ui->focus.kind != ACTION_NONE)
        return ui->focus;
    if (ui->page == PAGE_LOBBY)
        return (Action){ACTION_ENTER_GAME, ui_selected_row(ui)};
    return (Action){ACTION_PLAY, ui->cursor};
}

Action input_from_key(Input *input, const Ui *ui, int key)
{
    *input = (Input){0};
    if (key == '\n' || key == '\r' || key == KEY_ENTER || key == ' ')
        return press_focused(ui);
    if (key >= '1' && key <= '9' && rules_have_digits(ui_rules(ui)))
        return (Action){ACTION_PLAY, key - '1'};
    if (key < KEY_MIN)
        key = tolower(key);

    Menu menu = menu_in_front(ui);
    for (int i = 0; i < menu.count; i++)
        if (key != 0 && menu.buttons[i].key == key)
            return menu.buttons[i].action;
    for (size_t i = 0; i < COUNT_OF(BINDINGS); i++)
        if (BINDINGS[i].key == key)
            return BINDINGS[i].action;
    return (Action){0};
}

static Action action_at(const Targets *targets, Point point)
{
    for (int i = targets->count - 1; i >= 0; i--)
        if (rect_contains(targets->items[i].rect, point))
            return targets->items[i].action;
    return (Action){0};
}

Action input_from_click(Input *input, const Targets *targets, Point point)
{
    Input before = *input;
    Action action = action_at(targets, point);
    *input = (Input){action, point, clock_ms()};

    // The second click may land on whatever the first one brought up, so it is known by its place
    // and not by its action. Only stepping is meant to be clicked quickly.
    bool is_second = point.x == before.point.x && point.y == before.point.y &&
                     input->time_ms - before.time_ms < DOUBLE_CLICK_MS;
    bool keeps_stepping = action_equals(action, before.action) &&
                          (action.kind == ACTION_STEP || menu_is_choice(action));
    if (!is_second || keeps_stepping)
        return action;
    *input = (Input){0};
    return (Action){0};
}
