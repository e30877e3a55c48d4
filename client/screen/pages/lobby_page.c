#include "screen/pages/lobby_page.h"

#include "screen/pages/code_page.h"
#include "screen/pages/game_page.h"
#include "screen/pages/navigation.h"

void lobby_page_open(Ui *ui)
{
    ui->list = (ListPlace){0}; // the first picture tells how many rows to ask for
    ui_open_page(ui, PAGE_LOBBY);
}

void lobby_page_refresh(Ui *ui)
{
    int size = ui->list.page_size;
    if (size > 0)
        model_list_window(ui->model, ui->list.selected - ui->list.selected % size, size);
}

static void enter_game(Ui *ui, const Snapshot *game)
{
    if (!game)
        return;
    if (game->phase == PHASE_WAITING)
        model_join(ui->model, game->id);
    else
        model_watch(ui->model, game->id);
    ui_open_page(ui, PAGE_GAME);
}

static void note_selected_game(Ui *ui)
{
    const Snapshot *game = ui_lobby_game(ui, ui->list.selected);
    ui->list.selected_id = game ? game->id : 0;
}

void lobby_page_apply(Ui *ui, Action action)
{
    if (ui_move_in_list(ui, action)) {
        note_selected_game(ui);
        if (ui->list.selected_id == 0)
            lobby_page_refresh(ui);
    } else if (action.kind == ACTION_ENTER_ROW) {
        enter_game(ui, ui_lobby_game(ui, action.value));
    } else if (action.kind == ACTION_HOST) {
        game_page_start(ui, AGAINST_GUEST, ui->setup.first, NO_CELL);
    } else if (action.kind == ACTION_CODE) {
        code_page_open(ui);
    } else if (action.kind == ACTION_BACK) {
        ui_open_page(ui, PAGE_TWO_PLAYERS);
    }
}

void lobby_page_follow(Ui *ui)
{
    const GameList *list = &ui->view->list;
    if (ui->page != PAGE_LOBBY)
        return;
    // Rows come and go, and the selection stays with its game.
    for (int i = 0; i < list->count; i++)
        if (list->games[i].id == ui->list.selected_id)
            ui->list.selected = list->offset + i;
    bool is_beyond_end = ui->list.selected > 0 && ui->list.selected >= list->total;
    ui_follow_list(ui);
    note_selected_game(ui);
    if (is_beyond_end)
        lobby_page_refresh(ui);
}
