// The player's wins, losses and draws, by opponent and board.

#include "screen/decoder.h"
#include "screen/list.h"
#include "words/history.h"

#include <errno.h>

static const ListColumn COLUMNS[RESULT_COLUMNS] = {
    [RESULT_OPPONENT] = {.is_name = true},
    [RESULT_BOARD] = {.is_name = true},
};

static History history;
static ListView list;

static Phrase text_at(const void *context, size_t row, int column)
{
    const Result *results = context;
    return history_result_entry(&results[row], column);
}

static void open_page(Ui *ui, bool returning)
{
    (void)returning;
    history_free(&history);
    if (!history_read(&history))
        ui_warn(ui, history_unreadable(errno).text);
    list =
        (ListView){.table = {RESULT_COLUMNS, 0, history_result_heading, text_at, history.results},
                   .columns = COLUMNS,
                   .count = (int)history.result_count};
}

static void buttons(const Ui *ui, Menu *menu)
{
    (void)ui;
    menu_add(menu, (Action){ACTION_BACK, 0}, _("Back"), ESCAPE);
}

static BodyInput body_input(const Ui *ui)
{
    (void)ui;
    return list.count > 0 ? BODY_CURSOR : BODY_INERT;
}

static Phrase heading(const Ui *ui)
{
    (void)ui;
    return phrase("%s", _("Results"));
}

static void draw_body(Ui *ui, Rect area)
{
    list_draw(&list, ui, area, history_no_rounds());
}

static void act(Ui *ui, Action action)
{
    if (action.kind == ACTION_BACK)
        ui_return_to(ui, &HISTORY_PAGE);
    else
        list_act(&list, ui, action);
}

const Page RESULTS_PAGE = {
    .buttons = buttons,
    .act = act,
    .heading = heading,
    .draw_body = draw_body,
    .open = open_page,
    .body_input = body_input,
    .help = list_help,
};
