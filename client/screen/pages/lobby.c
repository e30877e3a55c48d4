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
    uint64_t selected_id; // rows come and go, and the selection stays with its game
    bool answered;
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
    if (size > 0)
        model_list_window(ui->model, lobby.list.selected - lobby.list.selected % size, size);
}

static void note_selected_game(const Ui *ui)
{
    const Snapshot *game = game_at(ui, lobby.list.selected);
    lobby.selected_id = game ? game->id : 0;
}

static void open_page(Ui *ui, bool returning)
{
    if (returning) {
        lobby.list.page_size = 0; // so that drawing asks for the rows again
        return;
    }
    lobby.list = (ListView){.table = {COUNT_OF(COLUMNS), 0, column_heading, text_at, ui},
                            .columns = COLUMNS};
    lobby.selected_id = 0;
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

static void enter_game(Ui *ui, const Snapshot *game)
{
    if (!game)
        return;
    if (game->phase == PHASE_WAITING)
        model_join(ui->model, game->id, game->code);
    else
        model_watch(ui->model, game->id, game->code);
}

static void act(Ui *ui, Action action)
{
    ListResult result = list_act(&lobby.list, ui, action);
    if (result == LIST_MOVED) {
        note_selected_game(ui);
        if (lobby.selected_id == 0)
            refresh_rows(ui);
    } else if (result == LIST_ENTERED) {
        enter_game(ui, game_at(ui, lobby.list.selected));
    } else if (action.kind == HOST) {
        ui_start_for_two(ui, false);
    }
}

static void on_model(Ui *ui, ModelEvent event)
{
    const GameList *games = &ui->view->list;
    if (event != MODEL_LIST)
        return;
    for (int i = 0; i < games->count; i++)
        if (games->games[i].id == lobby.selected_id)
            lobby.list.selected = games->offset + i;
    bool is_beyond_end = lobby.list.selected > 0 && lobby.list.selected >= games->total;
    list_set_count(&lobby.list, games->total);
    lobby.answered = true;
    note_selected_game(ui);
    if (is_beyond_end)
        refresh_rows(ui);
}

static void tick(Ui *ui)
{
    if (lobby.answered && ui->view->link == LINK_UP)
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
