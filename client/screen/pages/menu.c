#include "screen/pages/menu.h"

#include <assert.h>

int menu_key(const Ui *ui, int usual)
{
    // No board reaches these letters.
    static const int SPARE_KEYS[][2] = {{'i', 't'}, {'c', 'w'}, {'r', 'x'}, {'n', 'y'}, {'q', 'z'}};
    Rules rules = ui_rules(ui);
    if (rules_have_digits(rules) || !entry_is_column(rules, usual))
        return usual;
    for (size_t i = 0; i < COUNT_OF(SPARE_KEYS); i++)
        if (SPARE_KEYS[i][0] == usual)
            return SPARE_KEYS[i][1];
    return usual;
}

static Button *add(Menu *menu, ActionKind kind, int value, const char *label, int key)
{
    assert(menu->count < MENU_MAX);
    Button *button = &menu->buttons[menu->count++];
    *button = (Button){.action = {kind, value}, .label = label, .key = key};
    return button;
}

static Menu menu_of_start(const Ui *ui)
{
    Menu menu = {0};
    add(&menu, ACTION_START, 0, _("Start game"), 's');
    add(&menu, ACTION_LEVEL, 1, _("Level"), 0)->begins_group = true;
    add(&menu, ACTION_BOARD, 1, _("Board"), 0);
    add(&menu, ACTION_TWO_PLAYERS, 0, _("Two players"), 'p')->begins_group = true;
    add(&menu, ACTION_HISTORY, 0, _("History"), 'y');
    // It comes a moment after the others, which must not move under the pointer.
    if (ui_open_games(ui) > 0)
        add(&menu, ACTION_CONTINUE, 0, _("Continue"), 'c')->stands_out = true;
    return menu;
}

Menu menu_of_two_players(void)
{
    Menu menu = {0};
    add(&menu, ACTION_HOST, 0, _("Host a game"), 'o');
    add(&menu, ACTION_TOGETHER, 0, _("One keyboard"), 't');
    add(&menu, ACTION_LOBBY, 0, _("Join or watch"), 'w');
    add(&menu, ACTION_BOARD, 1, _("Board"), 0)->begins_group = true;
    add(&menu, ACTION_CLOCK, 1, _("Clock"), 0);
    add(&menu, ACTION_PRIVATE, 1, _("Admit"), 0);
    add(&menu, ACTION_BACK, 0, _("Back"), ESCAPE)->begins_group = true;
    return menu;
}

static void add_rematch(Menu *menu, const Snapshot *game, int key)
{
    if (snapshot_offers_rematch(game))
        add(menu, ACTION_REMATCH, 0, _("Accept rematch"), key)->stands_out = true;
    else if (snapshot_has_opponents(game) && game->players[game->you].wants_rematch)
        add(menu, ACTION_REMATCH, 0, _("Rematch offered"), key);
    else
        add(menu, ACTION_REMATCH, 0, _("Play again"), key);
}

// Hint and Undo stay through both turns, so that the buttons do not move under the pointer.
static void add_playing(Menu *menu, const Ui *ui)
{
    if (model_offers(ui->model, VERB_HINT))
        add(menu, ACTION_HINT, 0, _("Hint"), menu_key(ui, 'i'));
    if (model_offers(ui->model, VERB_UNDO))
        add(menu, ACTION_UNDO, 0, _("Undo"), 'u');
    add(menu, ACTION_RESIGN, 0, _("Resign"), menu_key(ui, 'r'));
    if (model_can(ui->model, VERB_CLAIM))
        add(menu, ACTION_CLAIM, 0, _("Claim the win"), menu_key(ui, 'c'))->stands_out = true;
}

static void add_round_over(Menu *menu, const Ui *ui)
{
    const Model *model = ui->model;
    const Snapshot *game = &ui->view->game;
    if (model_offers(model, VERB_REMATCH))
        add_rematch(menu, game, menu_key(ui, 'n'));
    if (model_suggested_level(model) != LEVEL_UNKNOWN)
        add(menu, ACTION_TAKE_SUGGESTION, 0,
            game->winner == game->you ? _("Level up") : _("Level down"), 't')
            ->stands_out = true;
    if (model_can(model, VERB_REVIEW))
        add(menu, ACTION_REVIEW, 0, _("Review"), 'v');
    if (model_can(model, VERB_UNDO))
        add(menu, ACTION_UNDO, 0, _("Undo"), 'u');
}

// These two are about the selected row.
static void add_history(Menu *menu, const Ui *ui)
{
    if (ui_row_count(ui) == 0)
        return;
    bool is_finished = ui_history_round(ui, ui->list.selected) != NULL;
    add(menu, ACTION_ENTER_SELECTED, 0, is_finished ? _("Review") : _("Continue"), 'v');
    add(menu, ACTION_EXPORT, 0, _("Export"), 'x');
}

Menu menu_of_page(const Ui *ui)
{
    Menu menu = {0};
    switch (ui->page) {
    case PAGE_START:
        return menu_of_start(ui);
    case PAGE_TWO_PLAYERS:
        return menu_of_two_players();
    case PAGE_WHO_FIRST:
        add(&menu, ACTION_COMPUTER_FIRST, 0, _("Computer first"), menu_key(ui, 'c'));
        break;
    case PAGE_LOBBY:
        add(&menu, ACTION_HOST, 0, _("Host a game"), 'o');
        add(&menu, ACTION_CODE, 0, _("Use a code"), 'c');
        break;
    case PAGE_CODE:
        add(&menu, ACTION_JOIN, 0, _("Join"), 0);
        add(&menu, ACTION_WATCH, 0, _("Watch"), 0);
        break;
    case PAGE_CONTINUE:
        break;
    case PAGE_HISTORY:
        add_history(&menu, ui);
        break;
    case PAGE_GAME:
        if (ui_is_playing(ui))
            add_playing(&menu, ui);
        else if (ui->view->game.phase == PHASE_OVER)
            add_round_over(&menu, ui);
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
    return action.kind == ACTION_LEVEL || action.kind == ACTION_BOARD ||
           action.kind == ACTION_CLOCK || action.kind == ACTION_PRIVATE;
}
