#include "views.h"

#include "canvas.h"
#include "words.h"

#include <inttypes.h>

static int draw_link(Rect row, LinkState link)
{
    const char *text = link == LINK_UP     ? _("connected")
                       : link == LINK_LOST ? _("reconnecting")
                                           : _("connecting");
    row.width -=
        canvas_text(row, ALIGN_RIGHT, link == LINK_LOST ? STYLE_WARNING : STYLE_FAINT, text);
    canvas_put((Point){row.x + row.width - 2, row.y}, link == LINK_UP ? STYLE_GOOD : STYLE_WARNING,
               canvas_glyphs()->bullet);
    return canvas_width(text) + 2;
}

void title_view(const Ui *ui, Rect row)
{
    const Snapshot *game = &ui->view->game;
    row.width -= draw_link(row, ui->view->link);
    int used = canvas_text(row, ALIGN_LEFT, STYLE_STRONG, words_title());
    if (!ui_has_game(ui))
        return;
    Phrase about = words_rules(game->rules);
    if (!snapshot_has_computer(game))
        about = phrase(_("game %s: %s"), phrase("%" PRIu64, game->id).text, about.text);
    row = (Rect){row.x + used + 2, row.y, row.width - used - 3, 1};
    if (canvas_width(about.text) <= row.width)
        canvas_text(row, ALIGN_LEFT, STYLE_FAINT, about.text);
}
