#include "ui.h"

#include "choices.h"
#include "menu.h"
#include "words.h"

static void tell(Ui *ui, const char *text, bool is_warning)
{
    ui->notice = phrase("%s", text);
    ui->notice_is_warning = is_warning;
}

// Focus and pages

static bool can_focus_board(const Ui *ui)
{
    bool has_list = ui->page == PAGE_LOBBY && ui->view->list.count > 0;
    return ui_board_is_live(ui) || ui_game_is_coming(ui) || (has_list && ui->dialog == DIALOG_NONE);
}

static void reset_focus(Ui *ui)
{
    ui->focus = can_focus_board(ui) ? (Action){0} : menu_in_front(ui).buttons[0].action;
}

// Buttons come and go with the game.
static void keep_focus_valid(Ui *ui)
{
    Menu menu = menu_in_front(ui);
    if (menu_find(&menu, ui->focus) < 0)
        reset_focus(ui);
}

static void move_focus(Ui *ui, int step)
{
    Menu menu = menu_in_front(ui);
    int first = can_focus_board(ui) ? -1 : 0;
    int place = first + cycle(menu_find(&menu, ui->focus) - first, step, menu.count - first);
    ui->focus = place < 0 ? (Action){0} : menu.buttons[place].action;
}

static void open_page(Ui *ui, Page page)
{
    Rules rules = ui_rules(ui);
    ui->page = page;
    ui->dialog = DIALOG_NONE;
    ui->cursor = entry_follow(&ui->entry, rules, rules.height / 2 * rules.width + rules.width / 2);
    reset_focus(ui);
}

static void open_dialog(Ui *ui, Dialog dialog)
{
    ui->focus_behind_dialog = ui->focus;
    ui->dialog = dialog;
    ui->focus = (Action){ACTION_BACK, 0};
}

static void close_dialog(Ui *ui)
{
    ui->dialog = DIALOG_NONE;
    ui->focus = ui->focus_behind_dialog;
}

static void leave_game(Ui *ui)
{
    Phrase how_to_resume = model_leave(ui->model);
    if (*how_to_resume.text)
        ui->how_to_resume = how_to_resume;
    tell(ui, how_to_resume.text, false);
    ui->seen_id = 0;
    open_page(ui, PAGE_START);
}

static void go_back(Ui *ui)
{
    if (ui->dialog != DIALOG_NONE)
        close_dialog(ui);
    else if (ui_is_playing(ui))
        open_dialog(ui, DIALOG_LEAVE);
    else if (ui->page == PAGE_GAME)
        leave_game(ui);
    else
        open_page(ui, ui->page == PAGE_REVIEW ? PAGE_GAME : PAGE_START);
}

// Setting up a game

static void start_game(Ui *ui, bool against_person, First first, int first_move)
{
    Setup setup = ui->setup;
    setup.against_person = against_person;
    setup.first = first;
    model_start(ui->model, &setup, first_move);
    open_page(ui, PAGE_GAME);
}

static void choose(Ui *ui, ActionKind what, int step)
{
    if (what == ACTION_LEVEL)
        choices_step_level(&ui->setup, step);
    else
        choices_step_board(&ui->setup, ui->given, step);
    ui->focus = (Action){what, 1};
}

static void open_lobby(Ui *ui)
{
    ui->listed = false;
    model_list(ui->model);
    open_page(ui, PAGE_LOBBY);
}

static void enter_game(Ui *ui, int row)
{
    if (row >= ui->view->list.count)
        return;
    const Snapshot *game = &ui->view->list.games[row];
    if (game->phase == PHASE_WAITING)
        model_join(ui->model, game->id);
    else
        model_watch(ui->model, game->id);
    open_page(ui, PAGE_GAME);
}

// Playing and reviewing

static void play(Ui *ui, int cell)
{
    if (ui->page == PAGE_WHO_FIRST) {
        // After an opening of an odd length, the next move is O's.
        bool as_x = mark_of_ply(ui->setup.opening.count) == MARK_X;
        start_game(ui, false, as_x ? FIRST_ME : FIRST_OPPONENT, cell);
    } else if (ui->page == PAGE_GAME && ui_has_game(ui)) {
        model_move(ui->model, cell);
    } else {
        if (ui->page == PAGE_START)
            tell(ui, _("Press Start game first."), false);
        return;
    }
    ui->cursor = cell;
    reset_focus(ui);
}

static void edit_entry(Ui *ui, Action action)
{
    if (action.kind == ACTION_TYPE)
        entry_add(&ui->entry, (char)action.value);
    else
        entry_erase_last(&ui->entry);
    ui->cursor = entry_follow(&ui->entry, ui_rules(ui), ui->cursor);
    reset_focus(ui);
}

static void play_entry(Ui *ui, const Entry *entry)
{
    Rules rules = ui_rules(ui);
    Typed typed = entry_read(entry, rules);
    Phrase last = words_cell(rules, rules_cell_count(rules) - 1);
    if (typed.kind == TYPED_CELL)
        play(ui, typed.cell);
    else
        tell(ui, phrase(_("%s is not a cell. They go from a1 to %s."), entry->text, last.text).text,
             true);
}

static void step_review(Ui *ui, int step)
{
    ui->seeking_mistake = false;
    ui->ply = clamp(ui->ply + step, 0, ui->view->game.moves.count);
}

// Searches on from `ply`, and round to the start.
static void go_to_mistake(Ui *ui, int ply)
{
    const Review *review = &ui->view->analyses.review;
    ui->seeking_mistake = false;
    for (int i = 0; i < review->moves.count; i++) {
        int candidate = (ply + i) % review->moves.count;
        if (review_mistake(review, candidate) != MISTAKE_NONE) {
            ui->ply = candidate;
            return;
        }
    }
}

static void follow_review(Ui *ui)
{
    if (ui->page == PAGE_REVIEW && ui->seeking_mistake &&
        review_is_complete(&ui->view->analyses.review))
        go_to_mistake(ui, 0);
}

static void open_review(Ui *ui)
{
    model_do(ui->model, ABILITY_REVIEW);
    ui->ply = 0;
    ui->seeking_mistake = true;
    open_page(ui, PAGE_REVIEW);
    follow_review(ui);
}

// The arrows

static void move_horizontally(Ui *ui, int step)
{
    int width = ui_rules(ui).width;
    int column = ui->cursor % width;
    if (ui->dialog != DIALOG_NONE)
        move_focus(ui, step);
    else if (menu_is_choice(ui->focus))
        choose(ui, ui->focus.kind, step);
    else if (ui->page == PAGE_REVIEW)
        step_review(ui, step);
    else if (ui->focus.kind == ACTION_NONE)
        ui->cursor += clamp(column + step, 0, width - 1) - column;
    else if (can_focus_board(ui))
        reset_focus(ui);
}

static void move_vertically(Ui *ui, int step)
{
    Rules rules = ui_rules(ui);
    if (ui->focus.kind != ACTION_NONE) {
        move_focus(ui, step);
    } else if (ui->page == PAGE_LOBBY) {
        int row = clamp(ui_selected_row(ui) + step, 0, ui->view->list.count - 1);
        ui->selected_id = ui->view->list.games[row].id;
    } else {
        int row = ui->cursor / rules.width;
        ui->cursor += (clamp(row + step, 0, rules.height - 1) - row) * rules.width;
    }
}

// Actions

static void apply_in_dialog(Ui *ui, Action action)
{
    Dialog dialog = ui->dialog;
    if (action.kind == ACTION_CONFIRM || action.kind == ACTION_HELP)
        close_dialog(ui);
    if (action.kind == ACTION_CONFIRM && dialog == DIALOG_RESIGN)
        model_do(ui->model, ABILITY_RESIGN);
    else if (action.kind == ACTION_CONFIRM && dialog == DIALOG_LEAVE)
        leave_game(ui);
}

static void apply_before_game(Ui *ui, Action action)
{
    switch (action.kind) {
    case ACTION_START:
        if (ui->setup.first == FIRST_ASK)
            open_page(ui, PAGE_WHO_FIRST);
        else
            start_game(ui, false, ui->setup.first, NO_CELL);
        break;
    case ACTION_LEVEL:
    case ACTION_BOARD:
        choose(ui, action.kind, action.value);
        break;
    case ACTION_COMPUTER_FIRST:
        start_game(ui, false, FIRST_OPPONENT, NO_CELL);
        break;
    case ACTION_HOST:
        start_game(ui, true, ui->setup.first, NO_CELL);
        break;
    case ACTION_LOBBY:
        open_lobby(ui);
        break;
    case ACTION_ENTER_GAME:
        enter_game(ui, action.value);
        break;
    default:
        break;
    }
}

static void apply_in_game(Ui *ui, Action action)
{
    switch (action.kind) {
    case ACTION_HINT:
        model_do(ui->model, ABILITY_HINT);
        ui->awaiting_hint = !model_is_busy(ui->model);
        break;
    case ACTION_UNDO:
        model_do(ui->model, ABILITY_UNDO);
        break;
    case ACTION_RESIGN:
        open_dialog(ui, DIALOG_RESIGN);
        break;
    case ACTION_CLAIM:
        model_do(ui->model, ABILITY_CLAIM);
        break;
    case ACTION_REMATCH:
        model_do(ui->model, ABILITY_REMATCH);
        break;
    case ACTION_REVIEW:
        open_review(ui);
        break;
    default:
        break;
    }
}

static void apply_on_page(Ui *ui, Action action)
{
    if (action.kind == ACTION_HELP)
        open_dialog(ui, DIALOG_HELP);
    else if (action.kind == ACTION_PLAY)
        play(ui, action.value);
    else if (ui->page == PAGE_REVIEW && action.kind == ACTION_STEP)
        step_review(ui, action.value);
    else if (ui->page == PAGE_REVIEW && action.kind == ACTION_NEXT_MISTAKE)
        go_to_mistake(ui, ui->ply + 1);
    else if (ui->page == PAGE_GAME && ui_has_game(ui))
        apply_in_game(ui, action);
    else
        apply_before_game(ui, action);
}

void ui_apply(Ui *ui, Action action)
{
    if (action.kind == ACTION_NONE)
        return;
    tell(ui, "", false);
    if (action.kind == ACTION_TYPE || action.kind == ACTION_ERASE) {
        edit_entry(ui, action);
        return;
    }
    Entry entry = ui->entry;
    ui->entry = (Entry){0};
    if (action.kind == ACTION_BACK && !entry_is_empty(&entry))
        return;
    if (action.kind == ACTION_QUIT)
        ui->finished = true;
    else if (action.kind == ACTION_PASTE)
        tell(ui, _("Pasted text is ignored."), false);
    else if (action.kind == ACTION_PLAY_TYPED)
        play_entry(ui, &entry);
    else if (action.kind == ACTION_BACK)
        go_back(ui);
    else if (action.kind == ACTION_FOCUS)
        move_focus(ui, action.value);
    else if (action.kind == ACTION_HORIZONTAL)
        move_horizontally(ui, action.value);
    else if (action.kind == ACTION_VERTICAL)
        move_vertically(ui, action.value);
    else if (ui->dialog != DIALOG_NONE)
        apply_in_dialog(ui, action);
    else
        apply_on_page(ui, action);
    keep_focus_valid(ui);
}

// The model's events

static void follow_game(Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    if (!ui_has_game(ui))
        return;
    if (game->id != ui->seen_id || game->round != ui->seen_round || game->phase != ui->seen_phase) {
        open_page(ui, PAGE_GAME);
        if (ui->view->pending_cell != NO_CELL)
            ui->cursor = ui->view->pending_cell;
    }
    if (game->id != ui->seen_id || game->revision != ui->seen_revision) {
        ui->awaiting_hint = false;
        if (ui->notice_is_warning)
            tell(ui, "", false);
    }
    ui->seen_id = game->id;
    ui->seen_round = game->round;
    ui->seen_revision = game->revision;
    ui->seen_phase = game->phase;
}

static void follow_refusal(Ui *ui)
{
    follow_game(ui);
    ui->awaiting_hint = false;
    tell(ui, ui->view->message.text, true);
    if (ui->page == PAGE_GAME && !ui_has_game(ui) && !model_is_busy(ui->model))
        open_page(ui, PAGE_START);
}

static void follow_hint(Ui *ui)
{
    ui->awaiting_hint = false;
    if (!ui->view->analyses.hint.known || !ui_board_is_live(ui))
        return;
    tell(ui, "", false); // or an older notice would stand in the hint's place
    ui->cursor = ui->view->analyses.hint.best;
    reset_focus(ui);
}

static void select_longest_waiting(Ui *ui)
{
    ui->selected_id = 0;
    for (int row = 0; row < ui->view->list.count && ui->selected_id == 0; row++)
        if (ui->view->list.games[row].phase == PHASE_WAITING)
            ui->selected_id = ui->view->list.games[row].id;
}

static void follow_list(Ui *ui)
{
    if (ui->page == PAGE_LOBBY && !ui->listed) {
        select_longest_waiting(ui);
        reset_focus(ui);
    }
    ui->listed = true;
}

void ui_follow_model(Ui *ui, ModelEvent event)
{
    switch (event) {
    case MODEL_GAME:
        follow_game(ui);
        break;
    case MODEL_REFUSED:
        follow_refusal(ui);
        break;
    case MODEL_HINT:
        follow_hint(ui);
        break;
    case MODEL_REVIEW:
        follow_review(ui);
        break;
    case MODEL_LIST:
        follow_list(ui);
        break;
    case MODEL_LINK:
    case MODEL_NOTICE:
        if (*ui->view->message.text)
            tell(ui, ui->view->message.text, ui->view->link == LINK_LOST);
        break;
    case MODEL_FAILED:
        ui->finished = ui->failed = true;
        break;
    case MODEL_STATUS:
        break;
    }
    keep_focus_valid(ui);
}

void ui_start(Ui *ui, Model *model, const Options *options)
{
    *ui = (Ui){.model = model,
               .view = model_view(model),
               .setup = options->setup,
               .given = &options->setup};
    bool asks = options_leave_first_open(options);
    if (!asks)
        model_run_command(model);
    open_page(ui, asks ? PAGE_START : PAGE_GAME);
}

bool ui_needs_ticks(const Ui *ui)
{
    return model_claim_seconds(ui->model) > 0 || ui->page == PAGE_LOBBY;
}

void ui_tick(Ui *ui)
{
    if (ui->page == PAGE_LOBBY && ui->listed && ui->view->link == LINK_UP)
        model_list(ui->model);
}
