#include "menu.h"

#include <assert.h>

int menu_key(const Ui *ui, int usual)
{
    // No board reaches these letters.
    static const int SPARE_KEYS[][2] = {{'i', 't'}, {'c', 'w'}, {'r', 'x'}, {'q', 'z'}};
    Rules rules = ui_rules(ui);
    if (rules_have_digits(rules) || !entry_is_column(rules, usual))
        return usual;
    for (size_t i = 0; i < COUNT_OF(SPARE_KEYS); i++)
        if (SPARE_KEYS[i][0] == usual)
            return SPARE_KEYS[i][1];
    return usual;
}

static void add(Menu *menu, ActionKind kind, int value, const char *label, int key)
{
    assert(menu->count < MENU_MAX);
    menu->buttons[menu->count++] = (Button){{kind, value}, label, key};
}

// Hint and Undo stay through both turns, so that the buttons do not move under the pointer.
static void add_playing(Menu *menu, const Ui *ui)
{
    if (model_offers(ui->model, ABILITY_HINT))
        add(menu, ACTION_HINT, 0, _("Hint"), menu_key(ui, 'i'));
    if (model_offers(ui->model, ABILITY_UNDO))
        add(menu, ACTION_UNDO, 0, _("Undo"), 'u');
    add(menu, ACTION_RESIGN, 0, _("Resign"), menu_key(ui, 'r'));
    if (model_can(ui->model, ABILITY_CLAIM))
        add(menu, ACTION_CLAIM, 0, _("Claim the win"), menu_key(ui, 'c'));
}

static void add_round_over(Menu *menu, const Model *model)
{
    if (model_offers(model, ABILITY_REMATCH))
        add(menu, ACTION_REMATCH, 0, _("Play again"), 'n');
    if (model_can(model, ABILITY_REVIEW))
        add(menu, ACTION_REVIEW, 0, _("Review"), 'v');
    if (model_can(model, ABILITY_UNDO))
        add(menu, ACTION_UNDO, 0, _("Undo"), 'u');
}

Menu menu_of_page(const Ui *ui)
{
    Menu menu = {0};
    switch (ui->page) {
    case PAGE_START:
        add(&menu, ACTION_START, 0, _("Start game"), 's');
        add(&menu, ACTION_LEVEL, 1, _("Level"), 0);
        add(&menu, ACTION_BOARD, 1, _("Board"), 0);
        add(&menu, ACTION_HOST, 0, _("Host a game"), 'o');
        add(&menu, ACTION_LOBBY, 0, _("Join or watch"), 'w');
        return menu;
    case PAGE_WHO_FIRST:
        add(&menu, ACTION_COMPUTER_FIRST, 0, _("Computer first"), menu_key(ui, 'c'));
        break;
    case PAGE_LOBBY:
        add(&menu, ACTION_HOST, 0, _("Host a game"), 'o');
        break;
    case PAGE_GAME:
        if (ui_is_playing(ui))
            add_playing(&menu, ui);
        else if (ui->view->game.phase == PHASE_OVER)
            add_round_over(&menu, ui->model);
        add(&menu, ACTION_BACK, 0, _("Menu"), ESCAPE);
        return menu;
    case PAGE_REVIEW:
        add(&menu, ACTION_STEP, 1, _("Next move"), 'l');
        add(&menu, ACTION_STEP, -1, _("Previous move"), 'h');
        add(&menu, ACTION_NEXT_MISTAKE, 0, _("Next mistake"), 'm');
        add(&menu, ACTION_SHOW_WIN, 0, ui->showing_win ? _("Hide the win") : _("Show the win"),
            'w');
        add(&menu, ACTION_TRY_AGAIN, 0, _("Try again from here"), 't');
        break;
    }
    add(&menu, ACTION_BACK, 0, _("Back"), ESCAPE);
    return menu;
}

Menu menu_in_front(const Ui *ui)
{
    if (ui->dialog == DIALOG_NONE)
        return menu_of_page(ui);
    Menu menu = {0};
    if (ui->dialog == DIALOG_HELP) {
        add(&menu, ACTION_BACK, 0, _("Close"), ESCAPE);
    } else {
        add(&menu, ACTION_CONFIRM, 0, _("Yes"), 'y');
        add(&menu, ACTION_BACK, 0, _("No"), 'n');
    }
    return menu;
}

int menu_find(const Menu *menu, Action action)
{
    for (int i = 0; i < menu->count; i++)
        if (action_equals(menu->buttons[i].action, action))
            return i;
    return -1;
}

bool menu_is_choice(Action action)
{
    return action.kind == ACTION_LEVEL || action.kind == ACTION_BOARD;
}
