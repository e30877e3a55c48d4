#include "start_page.h"

#include "choices.h"
#include "game_page.h"
#include "lobby_page.h"
#include "navigation.h"

static void choose(Ui *ui, ActionKind what, int step)
{
    if (what == ACTION_LEVEL)
        choices_step_level(&ui->setup, step);
    else
        choices_step_board(&ui->setup, ui->given, step);
    ui->focus = (Action){what, 1};
}

static void host(Ui *ui)
{
    Setup setup = ui->setup;
    setup.against_person = true;
    game_page_start(ui, &setup, NO_CELL);
}

void start_page_apply(Ui *ui, Action action)
{
    switch (action.kind) {
    case ACTION_START:
        if (ui->setup.first == FIRST_ASK)
            ui_open_page(ui, PAGE_WHO_FIRST);
        else
            game_page_start(ui, &ui->setup, NO_CELL);
        break;
    case ACTION_LEVEL:
    case ACTION_BOARD:
        choose(ui, action.kind, action.value);
        break;
    case ACTION_HOST:
        host(ui);
        break;
    case ACTION_LOBBY:
        lobby_page_open(ui);
        break;
    case ACTION_PLAY:
        ui_tell(ui, _("Press Start game first."));
        break;
    default:
        break;
    }
}
