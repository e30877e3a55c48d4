#include "screen/pages/start_page.h"

#include "screen/pages/choices.h"
#include "screen/pages/game_page.h"
#include "screen/pages/history_page.h"
#include "screen/pages/lobby_page.h"
#include "screen/pages/navigation.h"
#include "storage/last_choices.h"

void start_page_recall(Ui *ui, const Options *options)
{
    Setup *given = &ui->given;
    *given = options->setup;
    LastChoices last = last_choices_read((LastChoices){given->rules, given->level});
    if (!options->board_given)
        given->rules = last.rules;
    if (!options->level_given)
        given->level = last.level;
    ui->setup = *given;
}

static void remember(const Ui *ui)
{
    last_choices_write((LastChoices){ui->setup.rules, ui->setup.level});
}

static void choose(Ui *ui, Action choice)
{
    choices_step(&ui->setup, &ui->given, choice);
    ui->focus = (Action){choice.kind, 1};
    remember(ui);
}

static void start(Ui *ui, Company company)
{
    remember(ui);
    if (company == AGAINST_COMPUTER && ui->setup.first == FIRST_ASK)
        ui_open_page(ui, PAGE_WHO_FIRST);
    else
        game_page_start(ui, company, ui->setup.first, NO_CELL);
}

void start_page_apply(Ui *ui, Action action)
{
    switch (action.kind) {
    case ACTION_LEVEL:
    case ACTION_BOARD:
    case ACTION_CLOCK:
    case ACTION_PRIVATE:
        choose(ui, action);
        break;
    case ACTION_START:
        start(ui, AGAINST_COMPUTER);
        break;
    case ACTION_HOST:
        start(ui, AGAINST_GUEST);
        break;
    case ACTION_TOGETHER:
        start(ui, AT_ONE_KEYBOARD);
        break;
    case ACTION_TWO_PLAYERS:
        ui_open_page(ui, PAGE_TWO_PLAYERS);
        break;
    case ACTION_LOBBY:
        lobby_page_open(ui);
        break;
    case ACTION_CONTINUE:
        history_page_open(ui, PAGE_CONTINUE);
        break;
    case ACTION_HISTORY:
        history_page_open(ui, PAGE_HISTORY);
        break;
    case ACTION_BACK:
        ui_open_page(ui, PAGE_START);
        break;
    case ACTION_PLAY:
        if (ui->page == PAGE_START)
            ui_tell(ui, _("Press Start game first."));
        break;
    default:
        break;
    }
}
