#include "screen/ui.h"

#include "clock.h"
#include "records/last_choices.h"
#include "screen/decoder.h"
#include "words/game.h"

#include <assert.h>
#include <string.h>

const Page *const PAGES[] = {
    &START_PAGE,      &TWO_PLAYERS_PAGE,
    &STUDY_PAGE,      &WHO_FIRST_PAGE,
    &LOBBY_PAGE,      &CODE_PAGE,
    &UNFINISHED_PAGE, &HISTORY_PAGE,
    &RESULTS_PAGE,    &WAITING_PAGE,
    &GAME_PAGE,       &REVIEW_PAGE,
    &PUZZLES_PAGE,    NULL,
};

// Buttons

Button *menu_add(Menu *menu, Action action, const char *label, int key)
{
    assert(menu->count < MENU_MAX);
    Button *button = &menu->buttons[menu->count++];
    *button = (Button){.action = action, .label = label, .key = key};
    return button;
}

Button *menu_add_page(Menu *menu, const Page *page, const char *label, int key)
{
    int place = 0;
    while (PAGES[place] != page)
        place++;
    return menu_add(menu, (Action){ACTION_OPEN, place}, label, key);
}

Button *menu_add_choice(Menu *menu, int kind, const char *label, const char *value)
{
    Button *button = menu_add(menu, (Action){kind, 1}, label, 0);
    text_format(button->choice, sizeof button->choice, "%s", value);
    return button;
}

void menu_add_opening(Menu *menu, const Ui *ui, int kind)
{
    if (rules_are_gomoku(ui->client->setup.rules) && ui->client->setup.opening.count == 0)
        menu_add_choice(menu, kind, _("Opening"),
                        ui->client->setup.fair_opening ? _("fair") : _("empty"));
}

void menu_add_back(Menu *menu, const char *label)
{
    menu_add(menu, (Action){ACTION_BACK, 0}, label, ESCAPE);
}

void menu_add_verbs(Menu *menu, const Ui *ui)
{
    enum { MAX_PROMPTS = 2 }; // so that an offer's two answers stand alone
    const Client *client = ui->client;
    const Verb *verb;
    for (int i = 0, prompts = 0; (verb = verb_at(client, i)); i++) {
        if (!verb->label || !(verb->contexts & client_context(client)) ||
            (verb->is_advanced && rules_have_digits(ui_rules(ui))) ||
            verb_availability(client, verb) < (verb->is_prompt ? AVAILABLE_NOW : AVAILABLE_LATER))
            continue;
        if (verb->is_prompt && ++prompts > MAX_PROMPTS)
            continue;
        const char *label = verb->relabel ? verb->relabel(client) : NULL;
        Button *button =
            menu_add(menu, (Action){ACTION_VERB, i}, label ? label : _(verb->label), verb->key);
        button->repeats = verb->repeats;
        button->is_prompt = button->stands_out = verb->is_prompt;
        button->is_inactive = verb_availability(client, verb) == AVAILABLE_LATER;
    }
}

int menu_find(const Menu *menu, Action action)
{
    for (int i = 0; i < menu->count; i++)
        if (action_equals(menu->buttons[i].action, action))
            return i;
    return -1;
}

Action menu_action_for(const Menu *menu, int key)
{
    for (const Button *button = menu->buttons; button < menu->buttons + menu->count; button++)
        if (key != 0 && key == button->key)
            return button->action;
    return (Action){0};
}

Menu ui_page_menu(const Ui *ui)
{
    Menu menu = {0};
    if (ui->page->buttons)
        ui->page->buttons(ui, &menu);
    if (ui->page->parent)
        menu_add_back(&menu, _("Back"));
    return menu;
}

Menu ui_front_menu(const Ui *ui)
{
    if (ui->dialog.kind == DIALOG_NONE)
        return ui_page_menu(ui);
    Menu menu = {0};
    if (ui->dialog.kind == DIALOG_HELP) {
        menu_add_back(&menu, _("Close"));
        if (ui->dialog.is_split)
            menu_add(&menu, (Action){ACTION_TURN_PAGE, 1}, _("More"), 0);
    } else {
        menu_add(&menu, (Action){ACTION_CONFIRM, 0}, _("Yes"), 'Y');
        menu_add(&menu, (Action){ACTION_BACK, 0}, _("No"), 'N');
    }
    return menu;
}

void ui_add_target(Ui *ui, Target target)
{
    if (ui->target_count < MAX_TARGETS)
        ui->targets[ui->target_count++] = target;
}

void ui_hold(Ui *ui)
{
    ui->held_until_ms = clock_ms() + HOLD_MS;
}

bool ui_is_held(const Ui *ui)
{
    return clock_ms() < ui->held_until_ms;
}

// The focus

static BodyInput body_input(const Ui *ui)
{
    if (ui->dialog.kind != DIALOG_NONE)
        return BODY_INERT;
    if (ui->page->body_input)
        return ui->page->body_input(ui);
    return ui->page->has_list ? BODY_CURSOR : BODY_INERT;
}

BodyInput ui_board_input(const Ui *ui)
{
    return ui->page->picture ? body_input(ui) : BODY_INERT;
}

// Or on the next that is active, as the way back always is. Place -1 is the board or the list.
static void focus_on(Ui *ui, const Menu *menu, int place, int direction)
{
    int first = body_input(ui) >= BODY_FOCUS ? -1 : 0;
    int count = larger(1, menu->count - first);
    place = first + cycle(place - first, 0, count);
    while (place >= 0 && menu->buttons[place].is_inactive)
        place = first + cycle(place - first, direction, count);
    ui->focus = place < 0 ? (Action){0} : menu->buttons[place].action;
}

void ui_reset_focus(Ui *ui)
{
    Menu menu = ui_front_menu(ui);
    const Verb *likeliest = verb_for_answer(ui->client, TYPED_YES);
    if (ui->dialog.kind != DIALOG_NONE) {
        ui->dialog.focus_behind = (Action){0};
        return;
    }
    focus_on(ui, &menu, body_input(ui) >= BODY_FOCUS ? -1 : 0, 1);
    for (int i = 1; i < menu.count && ui->focus.kind == ACTION_VERB; i++) {
        Action action = menu.buttons[i].action;
        if (action.kind == ACTION_VERB && verb_at(ui->client, action.value) == likeliest)
            focus_on(ui, &menu, i, 1);
    }
}

// Buttons come and go with the game.
static void keep_focus_valid(Ui *ui)
{
    Menu menu = ui_front_menu(ui);
    int place = menu_find(&menu, ui->focus);
    if (place < 0 && ui->dialog.kind != DIALOG_NONE)
        ui->focus = (Action){ACTION_BACK, 0};
    else if (place < 0 || menu.buttons[place].is_inactive)
        ui_reset_focus(ui);
}

static void move_focus(Ui *ui, int step)
{
    Menu menu = ui_front_menu(ui);
    focus_on(ui, &menu, menu_find(&menu, ui->focus) + step, step == -1 ? -1 : 1);
}

// Typing a cell's name

// The cursor goes to the cell, or to its column or row if no more is known.
static void follow_entry(Ui *ui)
{
    Rules rules = ui_rules(ui);
    const char *text = ui->entry.text;
    Typed typed = typing_read(text, rules);
    int column = ui->cursor % rules.width;
    uint64_t row = 0;
    if (typed.kind == TYPED_CELL)
        ui->cursor = typed.cell;
    else if (ui_has_column(ui, *text) && !text[1])
        ui->cursor += *text - 'a' - column;
    else if (text_to_number(text, (uint64_t)rules.height, &row) && row > 0)
        ui->cursor = ((int)row - 1) * rules.width + column;
}

// A letter begins anew, unless it follows a row.
static void edit_entry(Ui *ui, int key)
{
    char *text = ui->entry.text;
    size_t length = strlen(text);
    if (key == BACKSPACE)
        text[length > 0 ? length - 1 : 0] = '\0';
    else if (key >= 'a' && text[strspn(text, "0123456789,")])
        ui->entry = (Entry){{(char)key}};
    else if (!text_append(text, sizeof ui->entry.text, "%c", key))
        text[length - 1] = '?'; // so that what is too long never passes for a cell
    follow_entry(ui);
    ui_reset_focus(ui);
}

// Pages, dialogs and notices

static void show_page(Ui *ui, const Page *page, bool returning)
{
    Rules rules = ui_rules(ui);
    ui->page = page;
    ui->dialog.kind = DIALOG_NONE;
    ui->cursor = rules.height / 2 * rules.width + rules.width / 2;
    follow_entry(ui);
    ui->ticks_to_poll = 0;
    if (page->shows_unfinished)
        model_list_unfinished(ui->model);
    if (page->open)
        page->open(ui, returning);
    ui_reset_focus(ui);
}

void ui_open(Ui *ui, const Page *page)
{
    show_page(ui, page, false);
}

static void open_dialog(Ui *ui, Dialog dialog)
{
    ui->dialog = dialog;
    ui->dialog.focus_behind = ui->focus;
    ui->focus = (Action){ACTION_BACK, 0};
}

void ui_ask(Ui *ui, const char *question, Action confirmed)
{
    open_dialog(ui,
                (Dialog){.kind = DIALOG_QUESTION, .question = question, .confirmed = confirmed});
}

void ui_tell(Ui *ui, const char *text)
{
    ui->notice = (Status){phrase("%s", text), STYLE_PLAIN};
}

void ui_warn(Ui *ui, const char *text)
{
    ui->notice = (Status){phrase("%s", text), *text ? STYLE_WARNING : STYLE_PLAIN};
}

// Entering and leaving a game

void ui_picture_setup(const Ui *ui, Picture *picture)
{
    const CellList *opening = &ui->client->setup.opening;
    picture_play(picture, opening, opening->count);
    picture->outlined_by = mark_of_ply(opening->count);
}

static void open_page_for(Ui *ui, Context context)
{
    const Page *const *page = PAGES;
    while (*page && !((*page)->contexts & context))
        page++;
    if (!*page) {
        if (ui->page->contexts)
            show_page(ui, ui->came_from, true);
        return;
    }
    if (context & IN_GAME && !ui->study->bookmark.is_set)
        ui->came_from = PAGES[0];
    else if (!ui->page->contexts)
        ui->came_from = ui->page;
    ui_open(ui, *page);
    if (ui->view->pending_cell != NO_CELL)
        ui->cursor = ui->view->pending_cell;
}

// Opens the page that suits the client's context, if that or the round has changed. It follows
// every action and event, so a page that starts a game or a study need not know where that leads.
static void follow(Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    Context context = client_context(ui->client);
    bool is_same_game = game->id == ui->seen.id;
    bool is_new = !is_same_game || game->round != ui->seen.round || context != ui->seen.context;
    // Before the first game, a warning is about the flags. A watcher has no action to end a notice.
    if ((!is_same_game || game->revision != ui->seen.revision) && ui->seen.id != 0 &&
        (ui->notice.style == STYLE_WARNING || (is_same_game && game->you == MARK_NONE)))
        ui_tell(ui, "");
    if (game->id == ui->left_id)
        ui->how_to_resume = (Phrase){""};
    ui->seen.id = game->id;
    ui->seen.round = game->round;
    ui->seen.revision = game->revision;
    ui->seen.context = context;
    if (is_new)
        open_page_for(ui, context);
}

void ui_start_alone(Ui *ui, First first, int first_move)
{
    Setup setup = ui->client->setup;
    setup.first = first;
    setup.against_person = setup.together = false;
    model_start(ui->model, &setup, first_move);
}

void ui_start_for_two(Ui *ui, bool together)
{
    Setup setup = ui->client->setup;
    setup.against_person = !together;
    setup.together = together;
    model_start(ui->model, &setup, NO_CELL);
}

void ui_leave_game(Ui *ui)
{
    uint64_t id = ui->view->game.id;
    Phrase how_to_resume = client_leave(ui->client);
    if (*how_to_resume.text) {
        ui->left_id = id;
        ui->how_to_resume = how_to_resume;
    }
    ui_tell(ui, how_to_resume.text);
}

// Actions

static void act(Ui *ui, Action action)
{
    const Verb *verb = action.kind == ACTION_VERB ? verb_at(ui->client, action.value) : NULL;
    if (action.kind == ACTION_OPEN)
        ui_open(ui, PAGES[action.value]);
    else if (action.kind == ACTION_BACK && ui->page->parent)
        show_page(ui, ui->page->parent, true);
    else if (!verb)
        ui->page->act(ui, action);
    else if (!ui_is_held(ui) || !verb->answers_offer || !verb->answers_offer(ui->client))
        verb_run(ui->client, verb, 0);
}

static bool is_arrow(Action action)
{
    return action.kind == ACTION_HORIZONTAL || action.kind == ACTION_VERTICAL;
}

static void apply_in_dialog(Ui *ui, Action action)
{
    if (is_arrow(action))
        move_focus(ui, action.value);
    if (action.kind == ACTION_TURN_PAGE)
        ui->dialog.shows_note = !ui->dialog.shows_note;
    if (action.kind != ACTION_CONFIRM && action.kind != ACTION_BACK && action.kind != ACTION_HELP)
        return;
    ui->dialog.kind = DIALOG_NONE;
    ui->focus = ui->dialog.focus_behind;
    if (action.kind == ACTION_CONFIRM)
        act(ui, ui->dialog.confirmed);
}

static void move_cursor(Ui *ui, Action arrow)
{
    Rules rules = ui_rules(ui);
    int column = ui->cursor % rules.width;
    int row = ui->cursor / rules.width;
    if (arrow.kind == ACTION_HORIZONTAL)
        column = clamp(column + arrow.value, 0, rules.width - 1);
    else
        row = clamp(row + (ui->client->options->flip ? -arrow.value : arrow.value), 0,
                    rules.height - 1);
    ui->cursor = row * rules.width + column;
}

static void apply_arrow(Ui *ui, Action arrow)
{
    Menu menu = ui_page_menu(ui);
    int focused = menu_find(&menu, ui->focus);
    bool has_board = ui->page->picture != NULL;
    if (focused < 0 && has_board)
        move_cursor(ui, arrow);
    else if (focused >= 0 && (arrow.kind == ACTION_VERTICAL || !has_board))
        move_focus(ui, arrow.value);
    else if (focused >= 0 && *menu.buttons[focused].choice)
        ui->page->act(ui, (Action){ui->focus.kind, arrow.value});
    else if (ui_board_input(ui) >= BODY_FOCUS)
        ui_reset_focus(ui);
    else
        ui->page->act(ui, arrow);
}

static void submit_entry(Ui *ui, const Entry *entry)
{
    Rules rules = ui_rules(ui);
    Typed typed = typing_read(entry->text, rules);
    Phrase last = words_cell(rules, rules_cell_count(rules) - 1);
    if (client_context(ui->client) == AFTER_ROUND)
        ui_warn(ui, _("The round is over."));
    else if (typed.kind == TYPED_CELL)
        ui->page->act(ui, (Action){ACTION_CELL, typed.cell});
    else
        ui_warn(ui,
                phrase(_("%s is not a cell. They go from a1 to %s."), entry->text, last.text).text);
}

static const char *question_for(const Ui *ui, Action action)
{
    const Client *client = ui->client;
    if (action.kind == ACTION_ASK_FIRST)
        return verb_at(client, action.value)->caps_lock_question(client);
    return action.kind == ACTION_VERB ? verb_question(client, verb_at(client, action.value)) : NULL;
}

void ui_apply(Ui *ui, Action action)
{
    if (action.kind == ACTION_NONE)
        return;
    ui_tell(ui, "");
    if (action.kind == ACTION_TYPE && !ui->page->paste) {
        ui->dialog.kind = DIALOG_NONE; // the question of a command that was meant as a column
        edit_entry(ui, action.value);
        return;
    }
    Entry entry = ui->entry;
    ui->entry = (Entry){0};
    if (action.kind == ACTION_BACK && !entry_is_empty(&entry))
        return;
    const char *question = question_for(ui, action);
    if (action.kind == ACTION_QUIT)
        ui->finished = true;
    else if (action.kind == ACTION_TYPED_CELL)
        submit_entry(ui, &entry);
    else if (action.kind == ACTION_FOCUS)
        move_focus(ui, action.value);
    else if (ui->dialog.kind != DIALOG_NONE)
        apply_in_dialog(ui, action);
    else if (action.kind == ACTION_HELP)
        open_dialog(ui, (Dialog){.kind = DIALOG_HELP, .shows_note = *ui->cut_status.text != '\0'});
    else if (question)
        ui_ask(ui, question, (Action){ACTION_VERB, action.value});
    else if (is_arrow(action))
        apply_arrow(ui, action);
    else
        act(ui, action);
    follow(ui);
    study_update(ui->study);
    keep_focus_valid(ui);
}

void ui_paste(Ui *ui, const char *text)
{
    bool has_field = ui->page->paste && ui->dialog.kind == DIALOG_NONE;
    ui->entry = (Entry){0};
    ui_tell(ui, has_field ? "" : _("Pasted text is ignored."));
    if (has_field)
        ui->page->paste(ui, text);
}

void ui_tick(Ui *ui)
{
    if (ui->page->tick)
        ui->page->tick(ui);
    if (ui->page->shows_unfinished && ui->ticks_to_poll > 0 && --ui->ticks_to_poll == 0)
        model_list_unfinished(ui->model);
}

void ui_on_model(Ui *ui, ModelEvent event)
{
    enum { SOON = 2, SELDOM = 10 }; // without any game, only another terminal can add one
    const ModelView *view = ui->view;
    if (event == MODEL_UNFINISHED)
        ui->ticks_to_poll = ui_unfinished_count(ui) > 0 ? SOON : SELDOM;
    follow(ui);
    if (ui->page->on_model)
        ui->page->on_model(ui, event);
    if (event == MODEL_REFUSED)
        ui_warn(ui, view->message.text);
    else if ((event == MODEL_LINK || event == MODEL_NOTICE) && *view->message.text)
        (view->link == LINK_LOST ? ui_warn : ui_tell)(ui, view->message.text);
    else if (event == MODEL_FAILED)
        ui->finished = ui->failed = true;
    keep_focus_valid(ui);
}

void ui_on_study(Ui *ui, StudyEvent event)
{
    const char *message = ui->study->message.text;
    follow(ui);
    if (ui->page->on_study)
        ui->page->on_study(ui, event);
    if (event == STUDY_NOT_LOADED || event == STUDY_REFUSED || event == STUDY_NOTICE)
        ui_warn(ui, message);
    else if (event == STUDY_LOADED && *message)
        ui_tell(ui, message);
    keep_focus_valid(ui);
}

void ui_start(Ui *ui, Client *client)
{
    const Options *options = client->options;
    Setup *setup = &client->setup;
    LastChoices last = last_choices_read((LastChoices){setup->rules, setup->level});
    if (!options->board_given)
        setup->rules = last.rules;
    if (!options->level_given)
        setup->level = last.level;
    *ui = (Ui){.client = client,
               .model = client->model,
               .view = client->view,
               .study = client->study,
               .given = *setup,
               .page = PAGES[0],
               .came_from = PAGES[0]};
    ui_warn(ui, options->warning.text);
    if (options_leave_first_open(options))
        ui_open(ui, ui->page);
    else
        client_run_command(client);
    follow(ui);
}
