// Asks who goes first against the computer. Its board already takes a move.

#include "game/words.h"
#include "screen/decoder.h"
#include "screen/widgets.h"

enum { COMPUTER_FIRST = ACTION_OWN };

static void buttons(const Ui *ui, Menu *menu)
{
    (void)ui;
    menu_add(menu, (Action){COMPUTER_FIRST, 0}, _("Computer first"), 'w')->alias = 'c';
    menu_add(menu, (Action){ACTION_BACK, 0}, _("Back"), ESCAPE);
}

static BodyInput body_input(const Ui *ui)
{
    (void)ui;
    return BODY_CURSOR;
}

// As high as the game's score, so that the buttons stay in place when the game begins.
static void draw_panel(Ui *ui, Panel *panel)
{
    (void)ui;
    panel_headline(panel, STYLE_STRONG, words_who_goes_first());
    Rect area = rect_inset(panel_take(panel, panel->spacious ? 5 : 3), panel->spacious, 0);
    canvas_paragraph(area, ALIGN_LEFT, STYLE_PLAIN, _("Play any cell to go first yourself."));
}

static void start(Ui *ui, First first, int first_move)
{
    Setup setup = ui->setup;
    setup.first = first;
    setup.against_person = setup.together = false;
    model_start(ui->model, &setup, first_move);
    ui_await_game(ui, &START_PAGE);
    if (first_move != NO_CELL)
        ui->cursor = first_move;
}

static void act(Ui *ui, Action action)
{
    if (action.kind == ACTION_CELL)
        start(ui, FIRST_ME, action.value);
    else if (action.kind == COMPUTER_FIRST)
        start(ui, FIRST_OPPONENT, NO_CELL);
    else if (action.kind == ACTION_BACK)
        ui_return_to(ui, &START_PAGE);
}

const Page WHO_FIRST_PAGE = {
    .buttons = buttons,
    .act = act,
    .picture = ui_picture_setup,
    .draw_panel = draw_panel,
    .body_input = body_input,
    .against_computer = true,
};
