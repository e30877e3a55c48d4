// The daemon's games, to join or to watch. It asks only for the rows that are shown.

#include "screen/list.h"
#include "words/game.h"

enum { HOST = ACTION_OWN };
enum { ENTRY = LIST_COLUMNS };

static const ListColumn COLUMNS[] = {
    [LIST_ID] = {.drop_order = 1},    [LIST_X] = {.is_name = true},
    [LIST_O] = {.is_name = true},     [LIST_BOARD] = {.is_name = true},
    [LIST_CLOCK] = {.drop_order = 4}, [LIST_WATCHERS] = {.drop_order = 2},
    [LIST_STATE] = {.drop_order = 1}, [ENTRY] = {.drop_order = 3},
};

static struct {
    ListView list;
    bool answered;
    bool is_asking; // asking again would cancel that
} lobby;

// NULL for a row that the model does not hold.
static const Snapshot *game_at(const Ui *ui, int row)
{
    const GameList *games = &ui->view->list;
    row -= games->offset;
    return row >= 0 && row < games->count ? &games->games[row] : NULL;
}

static const char *column_heading(int column)
{
    return column == ENTRY ? "" : words_list_heading(column);
}

static Phrase text_at(const void *context, size_t row, int column)
{
    const Ui *ui = context;
    const Snapshot *game = game_at(ui, (int)row);
    if (!game || (column == LIST_CLOCK && !snapshot_has_clock(game)))
        return (Phrase){""};
    if (column == ENTRY)
        return phrase("[%s]", game->phase == PHASE_WAITING ? _("Join") : _("Watch"));
    return column == LIST_BOARD ? words_short_rules(game->rules) : words_list_entry(game, column);
}

static void refresh_rows(Ui *ui)
{
    int size = lobby.list.page_size;
    lobby.is_asking = size > 0;
    if (size > 0)
        model_list_window(ui->model, lobby.list.selected - lobby.list.selected % size, size);
}

static uint64_t id_of(const Ui *ui, int row)
{
    return game_at(ui, row) ? game_at(ui, row)->id : 0;
}

static void open_page(Ui *ui, bool returning)
{
    if (returning) {
        lobby.list.page_size = 0; // so that drawing asks for the rows again
        return;
    }
    lobby.list = (ListView){.table = {COUNT_OF(COLUMNS), 0, column_heading, text_at, ui},
                            .columns = COLUMNS,
                            .id_of = id_of};
    lobby.answered = false;
}

static void buttons(const Ui *ui, Menu *menu)
{
    (void)ui;
    menu_add(menu, (Action){HOST, 0}, _("Host"), 'O');
    menu_add_page(menu, &CODE_PAGE, _("Join by code"), 'J');
}

static void draw_body(Ui *ui, Rect area)
{
    int page_size = lobby.list.page_size;
    list_draw(&lobby.list, ui, area,
              lobby.answered ? _("Nobody is playing. Host a game, and others can join it.")
                             : _("One moment..."));
    if (lobby.list.page_size != page_size) // only drawing tells how many rows to ask for
        refresh_rows(ui);
}

static void act(Ui *ui, Action action)
{
    ListResult result = list_act(&lobby.list, ui, action);
    const Snapshot *game = game_at(ui, lobby.list.selected);
    if (result == LIST_MOVED && !game)
        refresh_rows(ui);
    else if (result == LIST_ENTERED && game)
        (game->phase == PHASE_WAITING ? model_join : model_watch)(ui->model, game->id, game->code);
    else if (action.kind == HOST)
        ui_start_for_two(ui, false);
}

static void on_model(Ui *ui, ModelEvent event)
{
    int total = ui->view->list.total;
    if (event == MODEL_LIST || event == MODEL_REFUSED)
        lobby.is_asking = false;
    if (event != MODEL_LIST)
        return;
    bool is_beyond_end = lobby.list.selected > 0 && lobby.list.selected >= total;
    list_set_count(&lobby.list, ui, total);
    lobby.answered = true;
    if (is_beyond_end)
        refresh_rows(ui);
}

static void tick(Ui *ui)
{
    if (!lobby.is_asking)
        refresh_rows(ui);
}

const Page LOBBY_PAGE = {
    .buttons = buttons,
    .act = act,
    .parent = &TWO_PLAYERS_PAGE,
    .heading = N_("Join or watch"),
    .draw_body = draw_body,
    .open = open_page,
    .has_list = true,
    .on_model = on_model,
    .tick = tick,
};
