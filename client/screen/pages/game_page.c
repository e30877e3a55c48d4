#include "screen/pages/game_page.h"

#include "game/words.h"
#include "screen/pages/navigation.h"
#include "screen/pages/review_page.h"
#include "storage/last_choices.h"

void game_page_start(Ui *ui, Company company, First first, int first_move)
{
    Setup setup = ui->setup;
    setup.first = first;
    setup.against_person = company == AGAINST_GUEST;
    setup.together = company == AT_ONE_KEYBOARD;
    model_start(ui->model, &setup, first_move);
    ui_open_page(ui, PAGE_GAME);
}

static void play(Ui *ui, int cell)
{
    if (ui->page == PAGE_WHO_FIRST)
        game_page_start(ui, AGAINST_COMPUTER, FIRST_ME, cell);
    else if (ui->page == PAGE_GAME && ui_has_game(ui))
        model_move(ui->model, cell);
    else
        return;
    ui->cursor = cell;
    ui_reset_focus(ui);
}

void game_page_edit_entry(Ui *ui, Action action)
{
    if (action.kind == ACTION_TYPE)
        entry_add(&ui->entry, (char)action.value);
    else
        entry_erase_last(&ui->entry);
    ui->cursor = entry_follow(&ui->entry, ui_rules(ui), ui->cursor);
    ui_reset_focus(ui);
}

void game_page_play_entry(Ui *ui, const Entry *entry)
{
    Rules rules = ui_rules(ui);
    Typed typed = entry_read(entry, rules);
    Phrase last = words_cell(rules, rules_cell_count(rules) - 1);
    if (typed.kind == TYPED_CELL)
        play(ui, typed.cell);
    else
        ui_warn(ui,
                phrase(_("%s is not a cell. They go from a1 to %s."), entry->text, last.text).text);
}

static void move_cursor(Ui *ui, int right, int down)
{
    Rules rules = ui_rules(ui);
    int column = clamp(ui->cursor % rules.width + right, 0, rules.width - 1);
    int row = clamp(ui->cursor / rules.width + (ui->flipped ? -down : down), 0, rules.height - 1);
    ui->cursor = row * rules.width + column;
}

static void go_back(Ui *ui)
{
    if (ui_is_playing(ui))
        ui_open_dialog(ui, DIALOG_LEAVE);
    else if (ui->page == PAGE_GAME)
        ui_leave_game(ui);
    else
        ui_open_page(ui, PAGE_START);
}

static void take_suggestion(Ui *ui)
{
    Level level = model_suggested_level(ui->model);
    if (level == LEVEL_UNKNOWN)
        return;
    Setup setup = setup_at_level(&ui->view->game, level, &ui->setup);
    ui->setup.level = level;
    last_choices_write((LastChoices){setup.rules, level});
    model_start(ui->model, &setup, NO_CELL);
    ui_open_page(ui, PAGE_GAME);
}

static void apply_in_game(Ui *ui, Action action)
{
    switch (action.kind) {
    case ACTION_HINT:
        model_do(ui->model, VERB_HINT);
        ui->awaiting_hint = !model_is_busy(ui->model);
        break;
    case ACTION_UNDO:
        model_do(ui->model, VERB_UNDO);
        break;
    case ACTION_RESIGN:
        ui_open_dialog(ui, DIALOG_RESIGN);
        break;
    case ACTION_CLAIM:
        model_do(ui->model, VERB_CLAIM);
        break;
    case ACTION_REMATCH:
        model_do(ui->model, VERB_REMATCH);
        break;
    case ACTION_TAKE_SUGGESTION:
        take_suggestion(ui);
        break;
    case ACTION_REVIEW:
        review_page_open(ui);
        break;
    default:
        break;
    }
}

void game_page_apply(Ui *ui, Action action)
{
    if (action.kind == ACTION_BACK)
        go_back(ui);
    else if (action.kind == ACTION_PLAY)
        play(ui, action.value);
    else if (action.kind == ACTION_HORIZONTAL)
        move_cursor(ui, action.value, 0);
    else if (action.kind == ACTION_VERTICAL)
        move_cursor(ui, 0, action.value);
    else if (action.kind == ACTION_COMPUTER_FIRST)
        game_page_start(ui, AGAINST_COMPUTER, FIRST_OPPONENT, NO_CELL);
    else if (ui_has_game(ui))
        apply_in_game(ui, action);
}

void game_page_follow(Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    if (!ui_has_game(ui))
        return;
    if (snapshot_is_record(game)) {
        if (ui->page != PAGE_REVIEW)
            review_page_open(ui);
        return;
    }
    if (game->id != ui->seen_id || game->round != ui->seen_round || game->phase != ui->seen_phase) {
        ui_open_page(ui, PAGE_GAME);
        if (ui->view->pending_cell != NO_CELL)
            ui->cursor = ui->view->pending_cell;
    }
    if (game->id != ui->seen_id || game->revision != ui->seen_revision) {
        ui->awaiting_hint = false;
        if (ui->notice_is_warning && ui->seen_id != 0) // before that, it is about the flags
            ui_tell(ui, "");
    }
    if (game->id == ui->left_id)
        ui->how_to_resume = (Phrase){""};
    ui->seen_id = game->id;
    ui->seen_round = game->round;
    ui->seen_revision = game->revision;
    ui->seen_phase = game->phase;
}

void game_page_follow_refusal(Ui *ui)
{
    game_page_follow(ui);
    ui->awaiting_hint = false;
    ui_warn(ui, ui->view->message.text);
    if (ui->page == PAGE_GAME && !ui_has_game(ui) && !model_is_busy(ui->model))
        ui_open_page(ui, ui->came_from);
}

void game_page_follow_hint(Ui *ui)
{
    ui->awaiting_hint = false;
    if (!ui->view->analyses.hint.known || !ui_board_is_live(ui))
        return;
    ui_tell(ui, ""); // or an older notice would stand in the hint's place
    ui->cursor = ui->view->analyses.hint.best;
    ui_reset_focus(ui);
}
