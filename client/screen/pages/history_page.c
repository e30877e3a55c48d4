#include "screen/pages/history_page.h"

#include "screen/pages/export.h"
#include "screen/pages/navigation.h"
#include "storage/history.h"

#include <errno.h>

static void read_archive(Ui *ui)
{
    if (!history_read(&ui->archive))
        ui_warn(ui, history_unreadable(errno).text);
    else
        ui_warn(ui, history_damage(&ui->archive).text);
}

void history_page_open(Ui *ui, Page page)
{
    history_free(&ui->archive);
    if (page == PAGE_HISTORY)
        read_archive(ui);
    ui->list = (ListPlace){.open_games = ui_open_games(ui), .answered = true};
    ui_open_page(ui, page);
}

static bool load(Ui *ui, const ListedRound *listed, Record *record)
{
    bool loaded = history_load(listed, record);
    if (!loaded)
        ui_warn(ui, record->fault.text);
    return loaded;
}

static void enter_row(Ui *ui, int row)
{
    const ListedRound *listed = ui_history_round(ui, row);
    Record record;
    if (row >= ui_row_count(ui) || (listed && !load(ui, listed, &record)))
        return;
    ui->list.selected = row;
    if (listed)
        model_review(ui->model, &record);
    else
        model_resume(ui->model, &ui->view->unfinished.games[row]);
    ui_open_page(ui, PAGE_GAME);
}

static void export_selected(Ui *ui)
{
    const ListedRound *listed = ui_history_round(ui, ui->list.selected);
    Record record;
    if (!listed) {
        ui_warn(ui, _("Only a finished round can be exported."));
    } else if (load(ui, listed, &record)) {
        Phrase outcome;
        bool exported = export_round(&record.round, ui_round_number(ui, listed), &outcome);
        (exported ? ui_tell : ui_warn)(ui, outcome.text);
    }
}

void history_page_apply(Ui *ui, Action action)
{
    if (ui_move_in_list(ui, action))
        return;
    if (action.kind == ACTION_ENTER_ROW)
        enter_row(ui, action.value);
    else if (action.kind == ACTION_ENTER_SELECTED)
        enter_row(ui, ui->list.selected);
    else if (action.kind == ACTION_EXPORT)
        export_selected(ui);
    else if (action.kind == ACTION_BACK)
        ui_open_page(ui, PAGE_START);
}

void history_page_follow(Ui *ui)
{
    if (ui->page != PAGE_CONTINUE && ui->page != PAGE_HISTORY)
        return;
    ListPlace *list = &ui->list;
    bool was_empty = list->open_games == 0 && ui->archive.count == 0;
    if (!was_empty && list->selected >= list->open_games) // it stays with its round
        list->selected += ui_open_games(ui) - list->open_games;
    list->open_games = ui_open_games(ui);
    list->answered = !was_empty; // or the focus would stay on Back
    ui_follow_list(ui);
}
