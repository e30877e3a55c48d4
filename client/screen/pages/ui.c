#include "screen/pages/ui.h"

#include "screen/pages/code_page.h"
#include "screen/pages/game_page.h"
#include "screen/pages/history_page.h"
#include "screen/pages/lobby_page.h"
#include "screen/pages/menu.h"
#include "screen/pages/navigation.h"
#include "screen/pages/review_page.h"
#include "screen/pages/start_page.h"

static void apply_on_page(Ui *ui, Action action)
{
    static void (*const PAGES[])(Ui *, Action) = {
        [PAGE_START] = start_page_apply,     [PAGE_WHO_FIRST] = game_page_apply,
        [PAGE_LOBBY] = lobby_page_apply,     [PAGE_GAME] = game_page_apply,
        [PAGE_REVIEW] = review_page_apply,   [PAGE_TWO_PLAYERS] = start_page_apply,
        [PAGE_CODE] = code_page_apply,       [PAGE_CONTINUE] = history_page_apply,
        [PAGE_HISTORY] = history_page_apply,
    };
    PAGES[ui->page](ui, action);
}

static void apply_in_dialog(Ui *ui, Action action)
{
    Dialog dialog = ui->dialog;
    if (action.kind == ACTION_HORIZONTAL || action.kind == ACTION_VERTICAL)
        ui_move_focus(ui, action.value);
    if (action.kind == ACTION_CONFIRM || action.kind == ACTION_HELP || action.kind == ACTION_BACK)
        ui_close_dialog(ui);
    if (action.kind == ACTION_CONFIRM && dialog == DIALOG_RESIGN)
        model_do(ui->model, VERB_RESIGN);
    else if (action.kind == ACTION_CONFIRM && dialog == DIALOG_LEAVE)
        ui_leave_game(ui);
}

// The arrows, while a button has the focus.
static void apply_on_button(Ui *ui, Action arrow)
{
    if (arrow.kind == ACTION_VERTICAL || !ui_has_board(ui)) // where the buttons are in a row
        ui_move_focus(ui, arrow.value);
    else if (menu_is_choice(ui->focus))
        apply_on_page(ui, (Action){ui->focus.kind, arrow.value});
    else if (ui->page == PAGE_REVIEW)
        apply_on_page(ui, arrow);
    else if (ui_can_focus_body(ui))
        ui_reset_focus(ui);
}

void ui_apply(Ui *ui, Action action)
{
    if (action.kind == ACTION_NONE)
        return;
    ui_tell(ui, "");
    if (action.kind == ACTION_TYPE || action.kind == ACTION_ERASE) {
        game_page_edit_entry(ui, action);
        return;
    }
    Entry entry = ui->entry;
    ui->entry = (Entry){0};
    if (action.kind == ACTION_BACK && !entry_is_empty(&entry))
        return;
    bool is_arrow = action.kind == ACTION_HORIZONTAL || action.kind == ACTION_VERTICAL;
    if (action.kind == ACTION_QUIT)
        ui->finished = true;
    else if (action.kind == ACTION_PLAY_TYPED)
        game_page_play_entry(ui, &entry);
    else if (action.kind == ACTION_FOCUS)
        ui_move_focus(ui, action.value);
    else if (ui->dialog != DIALOG_NONE)
        apply_in_dialog(ui, action);
    else if (action.kind == ACTION_HELP)
        ui_open_dialog(ui, DIALOG_HELP);
    else if (is_arrow && ui->focus.kind != ACTION_NONE)
        apply_on_button(ui, action);
    else
        apply_on_page(ui, action);
    ui_keep_focus_valid(ui);
}

void ui_paste(Ui *ui, const char *text)
{
    bool fills_field = ui->page == PAGE_CODE && ui->dialog == DIALOG_NONE;
    ui->entry = (Entry){0};
    ui_tell(ui, fills_field ? "" : _("Pasted text is ignored."));
    if (fills_field)
        code_field_paste(&ui->code, text);
}

void ui_fit_list(Ui *ui, int page_size)
{
    if (page_size == ui->list.page_size)
        return;
    ui->list.page_size = page_size;
    if (ui->page == PAGE_LOBBY)
        lobby_page_refresh(ui);
}

static void pass_on_message(Ui *ui)
{
    if (*ui->view->message.text)
        (ui->view->link == LINK_LOST ? ui_warn : ui_tell)(ui, ui->view->message.text);
}

void ui_follow_model(Ui *ui, ModelEvent event)
{
    switch (event) {
    case MODEL_GAME:
        game_page_follow(ui);
        break;
    case MODEL_REFUSED:
        game_page_follow_refusal(ui);
        break;
    case MODEL_HINT:
        game_page_follow_hint(ui);
        break;
    case MODEL_REVIEW:
        review_page_follow(ui);
        break;
    case MODEL_LIST:
        lobby_page_follow(ui);
        break;
    case MODEL_UNFINISHED:
        history_page_follow(ui);
        break;
    case MODEL_LINK:
    case MODEL_NOTICE:
        pass_on_message(ui);
        break;
    case MODEL_FAILED:
        ui->finished = ui->failed = true;
        break;
    default:
        break;
    }
    ui_keep_focus_valid(ui);
}

void ui_start(Ui *ui, Model *model, const Options *options)
{
    *ui = (Ui){
        .model = model,
        .flipped = options->flip,
        .view = model_view(model),
    };
    start_page_recall(ui, options);
    ui_warn(ui, options->warning.text);
    bool asks = options_leave_first_open(options);
    if (!asks)
        model_run_command(model);
    ui_open_page(ui, asks ? PAGE_START : PAGE_GAME);
}

void ui_end(Ui *ui)
{
    history_free(&ui->archive);
}

bool ui_needs_ticks(const Ui *ui)
{
    return ui->page == PAGE_LOBBY;
}

void ui_tick(Ui *ui)
{
    if (ui->page == PAGE_LOBBY && ui->list.answered && ui->view->link == LINK_UP)
        lobby_page_refresh(ui);
}
