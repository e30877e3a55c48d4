#include "screen/input.h"

#include "clock.h"
#include "screen/decoder.h"

enum { DOUBLE_CLICK_MS = 400 };

// The keys that work on every page, unless it has another use for them.
static const struct {
    int key;
    Action action;
} BINDINGS[] = {
    {ARROW_LEFT, {ACTION_HORIZONTAL, -1}},
    {ARROW_RIGHT, {ACTION_HORIZONTAL, 1}},
    {ARROW_UP, {ACTION_VERTICAL, -1}},
    {ARROW_DOWN, {ACTION_VERTICAL, 1}},
    {'\t', {ACTION_FOCUS, 1}},
    {BACK_TAB, {ACTION_FOCUS, -1}},
    {HOME, {ACTION_JUMP, -1}},
    {END, {ACTION_JUMP, 1}},
    {PAGE_UP, {ACTION_TURN_PAGE, -1}},
    {PAGE_DOWN, {ACTION_TURN_PAGE, 1}},
    {ESCAPE, {ACTION_BACK, 0}},
    {'?', {ACTION_HELP, 0}},
    {F1, {ACTION_HELP, 0}},
    {QUIT_KEY, {ACTION_QUIT, 0}},
};

static Action press_focused(const Ui *ui)
{
    if (ui->focus.kind != ACTION_NONE)
        return ui->focus;
    return ui->page->picture ? (Action){ACTION_CELL, ui->cursor} : (Action){ACTION_ENTER, 0};
}

// A verb works without its button too. One that has a word can say why it does not.
static Action verb_for_key(const Ui *ui, int key)
{
    const Verb *verb;
    for (int i = 0; key != 0 && (verb = verb_at(ui->client, i)); i++)
        if (key == verb->key && verb->contexts & client_context(ui->client) &&
            (verb->words || verb_availability(ui->client, verb) == AVAILABLE_NOW))
            return (Action){ACTION_VERB, i};
    return (Action){0};
}

static Action command_for(const Ui *ui, int key)
{
    Menu menu = ui_front_menu(ui);
    Action action = menu_action_for(&menu, key);
    if (action.kind == ACTION_NONE)
        action = ui->page->key ? ui->page->key(ui, key) : verb_for_key(ui, key);
    for (size_t i = 0; i < COUNT_OF(BINDINGS) && action.kind == ACTION_NONE; i++)
        if (BINDINGS[i].key == key)
            action = BINDINGS[i].action;
    return action;
}

static bool is_digit(int key)
{
    return key >= '0' && key <= '9';
}

static bool is_letter(int key)
{
    return key >= 'a' && key <= 'z';
}

// Any letter counts, or on 3x3 "d2" would play cell 2.
static bool begins_cell(const Ui *ui, int key)
{
    if (key == QUIT_KEY)
        return ui_has_column(ui, key);
    return is_letter(key) || (is_digit(key) && !rules_have_digits(ui_rules(ui)));
}

// An entry outlasts the round, so that the rest of it presses none of the buttons that appear.
static Action continue_cell(const Ui *ui, int key)
{
    TypedKind kind = typing_read(ui->entry.text, ui_rules(ui)).kind;
    bool is_whole = kind == TYPED_CELL || kind == TYPED_OFF_BOARD;
    if (is_digit(key) || key == ',' || key == BACKSPACE)
        return (Action){ACTION_TYPE, key};
    if (key == ' ' && !is_whole)
        return (Action){ACTION_TYPE, ','};
    if (key != ENTER && key != ' ')
        return (Action){0};
    bool quits = ui->entry.text[0] == QUIT_KEY && !ui->entry.text[1];
    return (Action){quits ? ACTION_QUIT : ACTION_TYPED_CELL, 0};
}

static bool edits_field(const Ui *ui, int key)
{
    return ui->page->paste && ui->dialog.kind == DIALOG_NONE && key >= ' ' && key <= BACKSPACE &&
           key != '?';
}

// `key` is folded to lower case.
static Action action_for(const Ui *ui, int key, bool is_shifted, bool board_is_shown)
{
    if (key == WHEEL_UP || key == WHEEL_DOWN)
        return ui->page->picture ? (Action){0} : (Action){ACTION_SCROLL, key == WHEEL_UP ? -1 : 1};
    if (edits_field(ui, key))
        return (Action){ACTION_TYPE, key};
    Action typing = entry_is_empty(&ui->entry) ? (Action){0} : continue_cell(ui, key);
    if (typing.kind != ACTION_NONE)
        return typing;
    bool takes_cells = board_is_shown && ui_board_input(ui) != BODY_INERT;
    Action command = command_for(ui, is_letter(key) && key != QUIT_KEY ? key - 'a' + 'A' : key);
    bool is_command = is_shifted && command.kind != ACTION_NONE && key != QUIT_KEY;
    if (takes_cells && begins_cell(ui, key) && !is_command)
        return (Action){ACTION_TYPE, key};
    if (key == ENTER || key == ' ')
        return press_focused(ui);
    if (key >= '1' && key <= '9' && rules_have_digits(ui_rules(ui)))
        return (Action){ACTION_CELL, key - '1'};
    return command;
}

int input_column_meant(const Input *input, const Ui *ui, int key)
{
    return is_digit((int)text_fold((uint32_t)key)) && ui->page == input->page ? input->column : 0;
}

Action input_from_key(Input *input, const Ui *ui, int key)
{
    bool board_is_shown = ui->target_count > 0;
    bool is_shifted = (key >= 'A' && key <= 'Z') || (key >= (int)L'Ａ' && key <= (int)L'Ｚ');
    key = (int)text_fold((uint32_t)key);
    Action action = action_for(ui, key, is_shifted, board_is_shown);
    bool is_ambiguous =
        action.kind == ACTION_VERB && ui_has_column(ui, key) && ui_board_input(ui) != BODY_INERT;
    const Verb *verb = is_ambiguous ? verb_at(ui->client, action.value) : NULL;
    *input = (Input){.column = is_ambiguous ? key : 0, .page = ui->page};
    if (verb && verb->caps_lock_question && !verb_question(ui->client, verb) &&
        verb_availability(ui->client, verb) == AVAILABLE_NOW)
        action.kind = ACTION_ASK_FIRST;
    bool plays = action.kind == ACTION_CELL || action.kind == ACTION_TYPED_CELL;
    return plays && !board_is_shown ? (Action){0} : action;
}

static Target target_at(const Ui *ui, Point point)
{
    for (int i = ui->target_count - 1; i >= 0; i--)
        if (rect_contains(ui->targets[i].rect, point))
            return ui->targets[i];
    return (Target){0};
}

Action input_from_click(Input *input, const Ui *ui, Point point)
{
    Input before = *input;
    Target target = target_at(ui, point);
    *input = (Input){.action = target.action, .point = point, .time_ms = clock_ms()};

    // The second click may land on whatever the first one brought up, so it is known by its place
    // and not by its action.
    bool is_second = point.x == before.point.x && point.y == before.point.y &&
                     input->time_ms - before.time_ms < DOUBLE_CLICK_MS;
    if (!is_second || (target.repeats && action_equals(target.action, before.action)))
        return target.action;
    *input = (Input){0};
    return (Action){0};
}
