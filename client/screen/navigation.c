#include "navigation.h"

#include "menu.h"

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
    bool has_list = ui->page == PAGE_LOBBY && ui->view->list.count > 0;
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

void ui_leave_game(Ui *ui)
{
    Phrase how_to_resume = model_leave(ui->model);
    if (*how_to_resume.text)
        ui->how_to_resume = how_to_resume;
    ui_tell(ui, how_to_resume.text);
    ui->seen_id = 0;
    ui_open_page(ui, PAGE_START);
}
