#include "screen/views/views.h"

#include "game/words.h"
#include "screen/canvas.h"

#include <inttypes.h>

enum { GAP = 2 };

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

static Phrase headline(const Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    const char *name = words_title(ui_rules(ui));
    bool plays = ui_has_game(ui) && game->you != MARK_NONE;
    if (ui->page == PAGE_START || ui->page == PAGE_WHO_FIRST ||
        (plays && snapshot_has_computer(game)))
        return phrase(_("%s vs computer"), name);
    return phrase(plays && game->together ? _("%s for two") : "%s", name);
}

static Phrase details(const Snapshot *game)
{
    Phrase rules = words_rules(game->rules);
    Phrase id = phrase("%" PRIu64, game->id);
    if (snapshot_is_record(game))
        return rules;
    if (game->you == MARK_NONE)
        return phrase(_("watching: %s"), rules.text);
    if (*game->code.text)
        return phrase(_("private: %s"), rules.text);
    return snapshot_has_opponents(game) ? phrase(_("game %s: %s"), id.text, rules.text) : rules;
}

void title_view(const Ui *ui, Rect row, const BoardLayout *board)
{
    (void)board;
    row.width -= draw_link(row, ui->view->link) + GAP;
    int used = canvas_text(row, ALIGN_LEFT, STYLE_STRONG, headline(ui).text) + GAP;
    if (!ui_has_game(ui))
        return;
    row = (Rect){row.x + used, row.y, row.width - used, 1};
    Phrase about = details(&ui->view->game);
    if (canvas_width(about.text) > row.width)
        about = words_rules(ui_rules(ui));
    if (canvas_width(about.text) <= row.width)
        canvas_text(row, ALIGN_LEFT, STYLE_FAINT, about.text);
}
