#include "screen/views/views.h"

#include "game/words.h"
#include "screen/views/sheet_view.h"
#include "screen/views/table_view.h"

enum { ENTRY = LIST_COLUMNS };

static const TableColumn COLUMNS[] = {
    [LIST_ID] = {N_("ID"), .gives_way = 1},
    [LIST_X] = {"X", .is_name = true},
    [LIST_O] = {"O", .is_name = true},
    [LIST_BOARD] = {N_("Board"), .is_name = true},
    [LIST_CLOCK] = {N_("Clock"), .gives_way = 4},
    [LIST_WATCHERS] = {N_("Watchers"), .gives_way = 2},
    [LIST_STATE] = {N_("State"), .gives_way = 1},
    [ENTRY] = {NULL, .gives_way = 3},
};

static Phrase text_at(const Ui *ui, int row, int column)
{
    const Snapshot *game = ui_lobby_game(ui, row);
    if (!game || (column == LIST_CLOCK && !snapshot_has_clock(game)))
        return (Phrase){""};
    if (column == ENTRY)
        return phrase("[%s]", game->phase == PHASE_WAITING ? _("Join") : _("Watch"));
    return column == LIST_BOARD ? words_short_rules(game->rules) : words_list_entry(game, column);
}

void lobby_view(const Ui *ui, Rect room, Targets *targets)
{
    static const Table TABLE = {COUNT_OF(COLUMNS), COLUMNS, false, text_at};
    room = sheet_view(ui, room, _("Join or watch"), targets);
    targets->page_size = table_page_size(room);
    if (!ui->list.answered)
        sheet_view_message(room, _("One moment..."));
    else if (ui_row_count(ui) == 0)
        sheet_view_message(room, _("Nobody is playing. Host a game, and others can join it."));
    else
        table_view(ui, &TABLE, room, targets);
}
