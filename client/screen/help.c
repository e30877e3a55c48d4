#include "screen/help.h"

#include "screen/layout.h"
#include "screen/widgets.h"

#include <assert.h>

enum { HELP_WIDTH = 68, TEXT_INSET = 4, KEYS_WIDTH = 14 };

void help_add(Help *help, const char *keys, const char *meaning)
{
    assert(help->count < HELP_MAX_ROWS);
    help->rows[help->count].keys = phrase("%s", keys);
    help->rows[help->count++].meaning = meaning;
}

static Phrase key_of(const Ui *ui, Verb verb)
{
    return phrase("%c", ui_key_shown(ui, verb_info(verb)->key, verb_info(verb)->alias));
}

void help_add_verb(Help *help, const Ui *ui, Verb verb)
{
    help_add(help, key_of(ui, verb).text, _(verb_info(verb)->help));
}

static void add_game_keys(Help *help, const Ui *ui)
{
    Rules rules = ui_rules(ui);
    if (model_offers(ui->model, VERB_MOVE)) {
        help_add(help, entry_is_column(rules, 'h') ? _("Arrows") : _("Arrows, hjkl"),
                 _("move the cursor"));
        help_add(help, _("Enter, Space"), _("play, or press a button"));
        help_add(help, rules_have_digits(rules) ? _("Click, 1-9") : _("Click"),
                 _("play that cell"));
        help_add(help, _("b2 Enter"), _("play the cell named"));
    }
    for (Verb verb = VERB_NONE; verb < VERB_COUNT; verb++)
        if (verb_info(verb)->label && model_offers(ui->model, verb))
            help_add_verb(help, ui, verb);
}

static void add_common_keys(Help *help, const Ui *ui)
{
    help_add(help, "Esc", _("go back"));
    if (ui->page->paste) // where every letter goes into the field
        help_add(help, "Ctrl-C", _("quit the program"));
    else
        help_add(help, key_of(ui, VERB_QUIT).text,
                 model_offers(ui->model, VERB_MOVE) ? _("quit, and resume later")
                                                    : _("quit the program"));
    help_add(help, "Tab", _("go to the next button"));
    help_add(help, "Ctrl-L", _("draw the screen again"));
}

static Phrase rules_note(const Ui *ui, Rect screen)
{
    Rules rules = ui_rules(ui);
    Phrase note = phrase(_("Take turns, X first. Whoever gets %d in a row wins: across, down or "
                           "diagonally."),
                         rules.in_a_row);
    if (rules.exact)
        phrase_add(&note, " ", _("A longer line does not win."));
    if (ui->view->game.together)
        phrase_add(&note, "\n", _("You share the keyboard: each key acts for the side to move."));
    Layout layout;
    if (layout_compute(&layout, screen, rules.width, rules.height))
        phrase_add(&note, "\n", board_legend(&layout.board).text);
    return note;
}

void help_draw(Ui *ui, Rect screen)
{
    Help help = {.note = rules_note(ui, screen)};
    if (ui->page->help)
        ui->page->help(ui, &help);
    else
        add_game_keys(&help, ui);
    add_common_keys(&help, ui);
    int note_rows =
        canvas_paragraph_height(smaller(HELP_WIDTH, screen.width) - TEXT_INSET, help.note.text);
    Rect area = draw_dialog(ui, screen, HELP_WIDTH, help.count + 1 + note_rows);
    for (int i = 0; i < smaller(help.count, area.height); i++) {
        Rect row = rect_row(area, i);
        canvas_text(row, ALIGN_LEFT, STYLE_STRONG, help.rows[i].keys.text);
        row.x += KEYS_WIDTH;
        row.width -= KEYS_WIDTH;
        canvas_text(row, ALIGN_LEFT, STYLE_PLAIN, help.rows[i].meaning);
    }
    area = rect_below(area, help.count + 1);
    if (note_rows <= area.height)
        canvas_paragraph(area, ALIGN_LEFT, STYLE_PLAIN, help.note.text);
}
