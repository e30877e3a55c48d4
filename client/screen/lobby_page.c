#include "lobby_page.h"

#include "game_page.h"
#include "navigation.h"

void lobby_page_open(Ui *ui)
{
    ui->listed = false;
    model_list(ui->model);
    ui_open_page(ui, PAGE_LOBBY);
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
    ui_open_page(ui, PAGE_GAME);
}

void lobby_page_apply(Ui *ui, Action action)
{
    if (action.kind == ACTION_ENTER_GAME) {
        enter_game(ui, action.value);
    } else if (action.kind == ACTION_VERTICAL) {
        int row = clamp(ui_selected_row(ui) + action.value, 0, ui->view->list.count - 1);
        ui->selected_id = ui->view->list.games[row].id;
    } else if (action.kind == ACTION_HOST) {
        Setup setup = ui->setup;
        setup.against_person = true;
        game_page_start(ui, &setup, NO_CELL);
    } else if (action.kind == ACTION_BACK) {
        ui_open_page(ui, PAGE_START);
    }
}

static void select_longest_waiting(Ui *ui)
{
    ui->selected_id = 0;
    for (int row = 0; row < ui->view->list.count && ui->selected_id == 0; row++)
        if (ui->view->list.games[row].phase == PHASE_WAITING)
            ui->selected_id = ui->view->list.games[row].id;
}

void lobby_page_follow(Ui *ui)
{
    if (ui->page == PAGE_LOBBY && !ui->listed) {
        select_longest_waiting(ui);
        ui_reset_focus(ui);
    }
    ui->listed = true;
}
