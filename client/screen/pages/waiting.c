// A hosted game that nobody has joined yet: how to invite someone.

#include "screen/widgets.h"
#include "words/game.h"

#include <string.h>

// Its indented lines are commands, which stand out.
static void draw_invitation(Rect area, Phrase invitation, int gap)
{
    char *rest = invitation.text;
    while (rest) {
        const char *line = strsep(&rest, "\n");
        size_t indent = strspn(line, " ");
        int rows =
            canvas_paragraph(area, ALIGN_CENTRE, indent ? STYLE_GOOD : STYLE_PLAIN, line + indent);
        area = rect_below(area, rows + (indent && rest && *rest != ' ' ? gap : 0));
    }
}

static void draw_body(Ui *ui, Rect area)
{
    const Snapshot *game = &ui->view->game;
    if (game->you == MARK_NONE)
        return;
    int spare = area.height - canvas_paragraph_height(area.width, ui->view->invitation.text);
    if (snapshot_has_clock(game) && spare > 0) {
        Phrase clock = phrase(_("Clock: %s"), words_clock(game->clock).text);
        canvas_text(area, ALIGN_CENTRE, STYLE_FAINT, clock.text);
        area = rect_below(area, 1);
        spare--;
    }
    // The invitation holds the code too, so a small window does without the box.
    int code_rows = *game->code.text && spare > FIELD_HEIGHT ? FIELD_HEIGHT + 1 : 0;
    spare -= code_rows;
    int gap = spare >= 2;
    area = rect_below(area, larger(0, (spare - gap) / 2));
    if (code_rows > 0)
        canvas_text(draw_field(area, STYLE_GOOD), ALIGN_CENTRE, STYLE_STRONG, game->code.text);
    draw_invitation(rect_below(area, code_rows), ui->view->invitation, gap);
}

static void add_status(const Ui *ui, Status *status)
{
    if (!*status->text.text)
        status->text = words_absence(&ui->view->game, 0);
}

static void buttons(const Ui *ui, Menu *menu)
{
    (void)ui;
    menu_add_back(menu, _("Menu"));
}

static void act(Ui *ui, Action action)
{
    if (action.kind == ACTION_BACK)
        ui_leave_game(ui);
    else if (action.kind == ACTION_CELL) // the refusal says why not yet
        model_move(ui->model, action.value);
}

const Page WAITING_PAGE = {
    .buttons = buttons,
    .act = act,
    .heading = N_("Waiting for someone to join..."),
    .draw_body = draw_body,
    .status = add_status,
    .contexts = AWAITING_OPPONENT,
};
