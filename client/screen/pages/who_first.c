// Asks who goes first against the computer. Its board already takes a move.

#include "screen/widgets.h"
#include "words/game.h"

enum { COMPUTER_FIRST = ACTION_OWN, PLAYER_FIRST, CHOOSE_OPENING };

// A fair opening has stones of both sides, so there the player chooses a side.
static void buttons(const Ui *ui, Menu *menu)
{
    bool is_fair = ui->client->setup.fair_opening;
    menu_add_opening(menu, ui, CHOOSE_OPENING);
    bool has_stones = words_have_stones(ui->client->setup.rules);
    if (is_fair) {
        menu_add(menu, (Action){PLAYER_FIRST, 0}, has_stones ? _("Play Black") : _("Play as X"), 0);
        menu_add(menu, (Action){COMPUTER_FIRST, 0}, has_stones ? _("Play White") : _("Play as O"),
                 0);
    } else {
        menu_add(menu, (Action){COMPUTER_FIRST, 0}, _("Computer first"), 'F');
    }
}

static BodyInput body_input(const Ui *ui)
{
    return ui->client->setup.fair_opening ? BODY_INERT : BODY_CURSOR;
}

// As high as the game's score, so that the buttons stay in place when the game begins.
static void draw_panel(Ui *ui, Panel *panel)
{
    panel_headline(panel, STYLE_STRONG,
                   ui->client->setup.fair_opening ? _("Which side?") : _("Who goes first?"));
    Rect area = rect_inset(panel_allot(panel, panel->spacious || panel->narrow ? 5 : 3),
                           panel->spacious, 0);
    canvas_paragraph(area, ALIGN_LEFT, STYLE_PLAIN,
                     ui->client->setup.fair_opening
                         ? _("A few stones are placed, with neither side ahead.")
                         : _("Play any cell to go first yourself."));
}

static void act(Ui *ui, Action action)
{
    if (action.kind == ACTION_CELL && !ui->client->setup.fair_opening)
        ui_start_alone(ui, FIRST_ME, action.value);
    else if (action.kind == PLAYER_FIRST)
        ui_start_alone(ui, FIRST_ME, NO_CELL);
    else if (action.kind == COMPUTER_FIRST)
        ui_start_alone(ui, FIRST_OPPONENT, NO_CELL);
    else if (action.kind == CHOOSE_OPENING)
        ui->client->setup.fair_opening = !ui->client->setup.fair_opening;
}

const Page WHO_FIRST_PAGE = {
    .buttons = buttons,
    .act = act,
    .parent = &START_PAGE,
    .picture = ui_picture_setup,
    .draw_panel = draw_panel,
    .body_input = body_input,
    .against_computer = true,
};
