#include "screen/pages/input.h"

#include "clock.h"
#include "screen/pages/menu.h"

enum { DOUBLE_CLICK_MS = 400 };

// Beside the keys of the buttons, which come first.
static const struct {
    int key;
    Action action;
} BINDINGS[] = {
    {ARROW_LEFT, {ACTION_HORIZONTAL, -1}},
    {'h', {ACTION_HORIZONTAL, -1}},
    {ARROW_RIGHT, {ACTION_HORIZONTAL, 1}},
    {'l', {ACTION_HORIZONTAL, 1}},
    {ARROW_UP, {ACTION_VERTICAL, -1}},
    {'k', {ACTION_VERTICAL, -1}},
    {ARROW_DOWN, {ACTION_VERTICAL, 1}},
    {'j', {ACTION_VERTICAL, 1}},
    {'\t', {ACTION_FOCUS, 1}},
    {BACK_TAB, {ACTION_FOCUS, -1}},
    {HOME, {ACTION_STEP, -WIRE_MAX_CELLS}},
    {END, {ACTION_STEP, WIRE_MAX_CELLS}},
    {PAGE_UP, {ACTION_TURN_PAGE, -1}},
    {PAGE_DOWN, {ACTION_TURN_PAGE, 1}},
    {ESCAPE, {ACTION_BACK, 0}},
    {'?', {ACTION_HELP, 0}},
    {F1, {ACTION_HELP, 0}},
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
    if (ui_has_list(ui))
        return (Action){ACTION_ENTER_ROW, ui->list.selected};
    return (Action){ACTION_PLAY, ui->cursor};
}

static Action button_for(Menu menu, int key)
{
    for (int i = 0; i < menu.count; i++)
        if (key != 0 && menu.buttons[i].key == key)
            return menu.buttons[i].action;
    return (Action){0};
}

static Action command_for(const Ui *ui, int key)
{
    Action action = button_for(menu_in_front(ui), key);
    if (action.kind == ACTION_NONE && ui->page == PAGE_START) // a short cut past the next page
        action = button_for(menu_of_two_players(), key);
    for (size_t i = 0; i < COUNT_OF(BINDINGS) && action.kind == ACTION_NONE; i++)
        if (BINDINGS[i].key == key || menu_key(ui, BINDINGS[i].key) == key)
            action = BINDINGS[i].action;
    return action;
}

static bool is_digit(int key)
{
    return key >= '0' && key <= '9';
}

// A cell that is typed a moment too late must not end in an Enter that presses Play again.
static bool comes_after_round(const Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    return ui->page == PAGE_GAME && ui->dialog == DIALOG_NONE && game->phase == PHASE_OVER &&
           game->you != MARK_NONE;
}

static bool begins_cell(const Ui *ui, int key)
{
    Rules rules = ui_rules(ui);
    if (!ui_board_is_live(ui) && !ui_game_is_coming(ui) && !comes_after_round(ui))
        return false;
    if (is_digit(key))
        return !rules_have_digits(rules);
    // A column that only a larger board has counts too, or on 3x3 "d2" would play cell 2.
    bool is_free = entry_is_column((Rules){.width = WIRE_MAX_SIDE}, key) &&
                   command_for(ui, key).kind == ACTION_NONE;
    return entry_is_column(rules, key) || is_free;
}

// The letter that is all of the entry, where it may also be a command's key; or 0.
static int ambiguous_key(const Ui *ui)
{
    return rules_have_digits(ui_rules(ui)) && !ui->entry.text[1] ? ui->entry.text[0] : 0;
}

// An entry outlasts the round, so that the rest of it presses none of the buttons that appear.
static Action continue_cell(const Ui *ui, int key)
{
    bool is_whole = entry_read(&ui->entry, ui_rules(ui)).kind != TYPED_NONSENSE;
    if (is_digit(key) || key == ',')
        return (Action){ACTION_TYPE, key};
    if (key == ' ' && !is_whole)
        return (Action){ACTION_TYPE, ','};
    if (key == BACKSPACE)
        return (Action){ACTION_ERASE, 0};
    if (key != ENTER && key != ' ')
        return (Action){0};
    Action command = command_for(ui, ambiguous_key(ui));
    return command.kind != ACTION_NONE ? command : (Action){ACTION_PLAY_TYPED, 0};
}

static bool edits_code(const Ui *ui, int key)
{
    return ui->page == PAGE_CODE && ui->dialog == DIALOG_NONE && key >= ' ' && key <= BACKSPACE &&
           key != '?';
}

static Action action_for(const Ui *ui, int key, bool board_is_shown)
{
    if (key == WHEEL_UP || key == WHEEL_DOWN)
        return ui_has_list(ui) ? (Action){ACTION_SCROLL, key == WHEEL_UP ? -1 : 1} : (Action){0};
    if (edits_code(ui, key))
        return (Action){ACTION_TYPE_CODE, key};
    Action typing = entry_is_empty(&ui->entry) ? (Action){0} : continue_cell(ui, key);
    if (typing.kind != ACTION_NONE)
        return typing;
    if (board_is_shown && begins_cell(ui, key))
        return (Action){ACTION_TYPE, key};
    if (key == ENTER || key == ' ')
        return press_focused(ui);
    if (key >= '1' && key <= '9' && rules_have_digits(ui_rules(ui)))
        return (Action){ACTION_PLAY, key - '1'};
    return command_for(ui, key);
}

Action input_from_key(Input *input, const Ui *ui, int key, bool board_is_shown)
{
    *input = (Input){0};
    Action action = action_for(ui, (int)typing_plain_form((uint32_t)key), board_is_shown);
    bool plays = action.kind == ACTION_PLAY || action.kind == ACTION_PLAY_TYPED;
    return plays && !board_is_shown ? (Action){0} : action;
}

Action input_from_pause(const Ui *ui)
{
    Action action = command_for(ui, ambiguous_key(ui));
    Menu menu = menu_in_front(ui);
    return menu_find(&menu, action) >= 0 ? action : (Action){0};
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
    bool keeps_stepping =
        action_equals(action, before.action) &&
        (action.kind == ACTION_STEP || action.kind == ACTION_TURN_PAGE || menu_is_choice(action));
    if (!is_second || keeps_stepping)
        return action;
    *input = (Input){0};
    return (Action){0};
}
