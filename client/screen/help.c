#include "screen/help.h"

#include "screen/widgets.h"
#include "text/language.h"
#include "words/game.h"

#include <assert.h>

enum { HELP_WIDTH = 68, TEXT_INSET = 4 };

void help_add(Help *help, const char *keys, const char *meaning)
{
    assert(help->count < HELP_MAX_ROWS);
    help->rows[help->count].keys = phrase("%s", keys);
    help->rows[help->count++].meaning = meaning;
}

static void add_cursor_keys(Help *help, Rules rules)
{
    help_add(help, _("Arrows"), _("move the cursor"));
    help_add(help, _("Enter, Space"), _("play, or press a button"));
    help_add(help, rules_have_digits(rules) ? _("Click, 1-9") : _("Click"), _("play that cell"));
    help_add(help, _("b2 Enter"), _("play the cell named"));
}

static void add_list_keys(Help *help)
{
    help_add(help, _("Arrows"), _("choose a row"));
    help_add(help, _("Enter, Space"), _("open the row, or press a button"));
    help_add(help, "PgUp, PgDn", _("turn the page"));
    help_add(help, "Home, End", _("go to the first row, or the last"));
}

static void add_verbs(Help *help, const Client *client)
{
    const Verb *verb;
    for (int i = 0; (verb = verb_at(client, i)); i++)
        if (verb->key && verb->help && verb->contexts & client_context(client) &&
            verb_availability(client, verb) != AVAILABLE_NEVER)
            help_add(help, phrase("%c", verb->key).text, _(verb->help));
}

static void add_common_keys(Help *help, const Ui *ui)
{
    help_add(help, "Esc", _("go back"));
    if (ui->page->paste) // where every letter goes into the field
        help_add(help, "Ctrl-C", _("quit the program"));
    else
        help_add(help, phrase("%c", QUIT_KEY).text,
                 verb_is_available(ui->client, "resign") && !ui->study->bookmark.is_set
                     ? _("quit, and resume later")
                     : _("quit the program"));
    help_add(help, "Tab", _("go to the next button"));
    help_add(help, "Ctrl-L", _("draw the screen again"));
}

static Phrase rules_note(const Ui *ui, Rect screen)
{
    Rules rules = ui_rules(ui);
    Phrase note = phrase(_("Take turns, %s first. Whoever gets %d in a row wins: across, down or "
                           "diagonally."),
                         words_side(rules, MARK_X), rules.in_a_row);
    phrase_add(&note, " ", words_special_rule(rules));
    if (rules.renju)
        phrase_add(&note, " ", phrase(_("%s marks such a cell."), canvas_glyphs()->forbidden).text);
    if (ui->view->game.together)
        phrase_add(&note, "\n", _("You share the keyboard: each key acts for the side to move."));
    Layout layout;
    if (layout_compute(&layout, screen, rules, ui->page->panel_fit))
        phrase_add(&note, "\n", board_legend(&layout.board).text);
    return note;
}

// With the gap after the keys.
static int keys_width(const Help *help, int width)
{
    int widest = 0;
    for (int i = 0; i < help->count; i++)
        widest = larger(widest, language_width(help->rows[i].keys.text));
    return widest + (width < HELP_WIDTH - TEXT_INSET ? 1 : 2);
}

// Returns the rows needed. Those beyond `area` are not drawn.
static int draw_rows(const Help *help, Rect area)
{
    int indent = keys_width(help, area.width);
    int used = 0;
    for (int i = 0; i < help->count; i++) {
        Rect rest = rect_below(area, used);
        if (rest.height > 0)
            canvas_text(rest, ALIGN_LEFT, STYLE_STRONG, help->rows[i].keys.text);
        used += canvas_paragraph(rect_indented(rest, indent), ALIGN_LEFT, STYLE_PLAIN,
                                 help->rows[i].meaning);
    }
    return used;
}

void help_draw(Ui *ui, Rect screen)
{
    Help help = {.note = rules_note(ui, screen)};
    if (ui->page->has_list)
        add_list_keys(&help);
    else if (ui->page->body_input && ui->page->body_input(ui) == BODY_CURSOR)
        add_cursor_keys(&help, ui_rules(ui));
    if (ui->page->help)
        ui->page->help(ui, &help);
    add_verbs(&help, ui->client);
    add_common_keys(&help, ui);
    Phrase note = ui->cut_status;
    phrase_add(&note, "\n", help.note.text);
    int width = smaller(HELP_WIDTH, screen.width) - TEXT_INSET;
    int key_rows = draw_rows(&help, (Rect){.width = width});
    int note_rows = canvas_paragraph_height(width, note.text);
    int rows = key_rows + 1 + note_rows;
    Dialog *dialog = &ui->dialog;
    dialog->is_split = rows + DIALOG_FRAME_ROWS > screen.height;
    Rect area =
        draw_dialog(ui, screen, HELP_WIDTH, dialog->is_split ? larger(key_rows, note_rows) : rows);
    if (!dialog->is_split || !dialog->shows_note)
        draw_rows(&help, area);
    if (!dialog->is_split)
        area = rect_below(area, key_rows + 1);
    if (!dialog->is_split || dialog->shows_note)
        canvas_paragraph(area, ALIGN_LEFT, STYLE_PLAIN, note.text);
}
