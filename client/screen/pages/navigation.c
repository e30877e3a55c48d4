#include "screen/pages/navigation.h"

#include "screen/pages/menu.h"

void ui_tell(Ui *ui, const char *text)
{
    ui->notice = phrase("%s", text);
    ui->notice_is_warning = false;
}

void ui_warn(Ui *ui, const char *text)
{
    ui_tell(ui, text);
    ui->notice_is_warning = true;
}

bool ui_can_focus_body(const Ui *ui)
{
    bool has_list = ui_row_count(ui) > 0;
    return ui_board_is_live(ui) || ui_game_is_coming(ui) || (has_list && ui->dialog == DIALOG_NONE);
}

void ui_reset_focus(Ui *ui)
{
    ui->focus = ui_can_focus_body(ui) ? (Action){0} : menu_in_front(ui).buttons[0].action;
}

void ui_keep_focus_valid(Ui *ui)
{
    Menu menu = menu_in_front(ui);
    if (menu_find(&menu, ui->focus) < 0)
        ui_reset_focus(ui);
}

void ui_move_focus(Ui *ui, int step)
{
    Menu menu = menu_in_front(ui);
    int first = ui_can_focus_body(ui) ? -1 : 0;
    int place = first + cycle(menu_find(&menu, ui->focus) - first, step, menu.count - first);
    ui->focus = place < 0 ? (Action){0} : menu.buttons[place].action;
}

void ui_open_page(Ui *ui, Page page)
{
    Rules rules = ui_rules(ui);
    bool is_in_game = ui->page == PAGE_GAME || ui->page == PAGE_REVIEW;
    if (!is_in_game)
        ui->came_from = ui->page == PAGE_WHO_FIRST ? PAGE_START : ui->page;
    if (page == PAGE_START || page == PAGE_CONTINUE || page == PAGE_HISTORY)
        model_list_unfinished(ui->model);
    ui->page = page;
    ui->dialog = DIALOG_NONE;
    ui->cursor = entry_follow(&ui->entry, rules, rules.height / 2 * rules.width + rules.width / 2);
    ui_reset_focus(ui);
}

void ui_open_dialog(Ui *ui, Dialog dialog)
{
    ui->focus_behind_dialog = ui->focus;
    ui->dialog = dialog;
    ui->focus = (Action){ACTION_BACK, 0};
}

void ui_close_dialog(Ui *ui)
{
    ui->dialog = DIALOG_NONE;
    ui->focus = ui->focus_behind_dialog;
}

static void select_row(Ui *ui, int row)
{
    ui->list.selected = clamp(row, 0, ui_row_count(ui) - 1);
}

bool ui_move_in_list(Ui *ui, Action action)
{
    int row = ui->list.selected;
    if (action.kind == ACTION_VERTICAL || action.kind == ACTION_SCROLL)
        row += action.value;
    else if (action.kind == ACTION_HORIZONTAL || action.kind == ACTION_TURN_PAGE)
        row += action.value * ui->list.page_size;
    else if (action.kind == ACTION_STEP) // Home or End
        row = action.value < 0 ? 0 : ui_row_count(ui);
    else if (action.kind == ACTION_SELECT_ROW)
        row = action.value;
    else
        return false;
    select_row(ui, row);
    ui_reset_focus(ui);
    return true;
}

void ui_follow_list(Ui *ui)
{
    bool is_first = !ui->list.answered;
    ui->list.answered = true;
    select_row(ui, ui->list.selected);
    if (is_first)
        ui_reset_focus(ui);
}

void ui_leave_game(Ui *ui)
{
    bool is_of_history = ui->came_from == PAGE_HISTORY && snapshot_is_record(&ui->view->game);
    uint64_t id = ui->view->game.id;
    Phrase how_to_resume = model_leave(ui->model);
    if (*how_to_resume.text) {
        ui->left_id = id;
        ui->how_to_resume = how_to_resume;
    }
    ui_tell(ui, how_to_resume.text);
    ui->seen_id = 0;
    ui_open_page(ui, is_of_history ? PAGE_HISTORY : PAGE_START);
}
