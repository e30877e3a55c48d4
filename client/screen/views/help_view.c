#include "screen/views/views.h"

#include "screen/views/widgets.h"

#include <assert.h>

enum { HELP_WIDTH = 68, TEXT_INSET = 4, KEYS_WIDTH = 14, MAX_ROWS = 16 };

// The most needed first: a small screen has no room for the rest.
typedef struct {
    int count;
    struct {
        Phrase keys;
        const char *meaning;
    } rows[MAX_ROWS];
} Keys;

static void add(Keys *list, const char *keys, const char *meaning)
{
    assert(list->count < MAX_ROWS);
    list->rows[list->count].keys = phrase("%s", keys);
    list->rows[list->count++].meaning = meaning;
}

static void add_letter(Keys *list, const Ui *ui, int usual, const char *meaning)
{
    add(list, phrase("%c", menu_key(ui, usual)).text, meaning);
}

static void add_playing(Keys *list, const Ui *ui)
{
    Rules rules = ui_rules(ui);
    add(list, entry_is_column(rules, 'h') ? _("Arrows") : _("Arrows, hjkl"), _("move the cursor"));
    add(list, _("Enter, Space"), _("play, or press a button"));
    add(list, rules_have_digits(rules) ? _("Click, 1-9") : _("Click"), _("play that cell"));
    add(list, _("b2 Enter"), _("play the cell named"));
    if (model_offers(ui->model, VERB_HINT))
        add(list, phrase("%c, u", menu_key(ui, 'i')).text, _("hint, undo"));
    if (model_offers(ui->model, VERB_CLAIM))
        add(list, phrase("%c, %c", menu_key(ui, 'r'), menu_key(ui, 'c')).text,
            _("resign, claim the win"));
    else
        add_letter(list, ui, 'r', _(verb_info(VERB_RESIGN)->help));
    add(list, phrase("%c, v", menu_key(ui, 'n')).text, _("play again, review"));
}

static void add_reviewing(Keys *list)
{
    add(list, _("Arrows, h, l"), _("step through the moves"));
    add(list, "Home, End", _("go to the first move, or the end"));
    add(list, "m", _("go to the next mistake"));
    add(list, "w", _("show how the win goes"));
    add(list, "t", _("play the computer from here"));
}

static void add_listing(Keys *list)
{
    add(list, _("Arrows"), _("choose a row"));
    add(list, _("Enter, Space"), _("open the row, or press a button"));
    add(list, "PgUp, PgDn", _("turn the page"));
    add(list, "Home, End", _("go to the first row, or the last"));
}

static void list_keys(Keys *list, const Ui *ui)
{
    bool plays = model_offers(ui->model, VERB_MOVE);
    if (ui->page == PAGE_REVIEW)
        add_reviewing(list);
    else if (ui_has_list(ui))
        add_listing(list);
    else if (ui->page == PAGE_CODE)
        add(list, _("Enter"), _("join the game with this code"));
    else if (plays)
        add_playing(list, ui);
    else
        add(list, "v", _("review a finished round"));
    add(list, "Esc", _("go back"));
    if (ui->page == PAGE_CODE) // where every letter is part of the code
        add(list, "Ctrl-C", _("quit the program"));
    else
        add_letter(list, ui, 'q', plays ? _("quit, and resume later") : _("quit the program"));
    add(list, "Tab", _("go to the next button"));
    add(list, "Ctrl-L", _("draw the screen again"));
}

// What the signs on a game's board mean, at the size that it has in `area`.
static Phrase legend(Rules rules, Rect area)
{
    Layout layout;
    if (!layout_compute(&layout, area, rules.width, rules.height))
        return (Phrase){""};
    return board_legend(&layout.board);
}

static Phrase note_for(const Ui *ui, Rect area)
{
    Rules rules = ui_rules(ui);
    if (ui->page == PAGE_REVIEW)
        return phrase("%s", _("The move under discussion is framed, and * is a better one. + wins, "
                              "= draws, - loses and ! may hold. Numbers show how the win goes. In "
                              "the graph, ? is a mistake."));
    Phrase note = phrase(_("Take turns, X first. Whoever gets %d in a row wins: across, down or "
                           "diagonally."),
                         rules.in_a_row);
    if (rules.exact)
        phrase_add(&note, " ", _("A longer line does not win."));
    if (ui->view->game.together)
        phrase_add(&note, "\n", _("You share the keyboard: each key acts for the side to move."));
    phrase_add(&note, "\n", legend(rules, area).text);
    return note;
}

void help_view(const Ui *ui, Rect area, Targets *targets)
{
    Keys keys = {0};
    list_keys(&keys, ui);
    Phrase note = note_for(ui, area);
    int note_rows =
        canvas_paragraph_height(smaller(HELP_WIDTH, area.width) - TEXT_INSET, note.text);
    Rect room = widgets_dialog(ui, area, HELP_WIDTH, keys.count + 1 + note_rows, targets);
    for (int i = 0; i < smaller(keys.count, room.height); i++) {
        Rect row = rect_row(room, i);
        canvas_text(row, ALIGN_LEFT, STYLE_STRONG, keys.rows[i].keys.text);
        row.x += KEYS_WIDTH;
        row.width -= KEYS_WIDTH;
        canvas_text(row, ALIGN_LEFT, STYLE_PLAIN, keys.rows[i].meaning);
    }
    room = rect_below(room, keys.count + 1);
    if (note_rows <= room.height)
        canvas_paragraph(room, ALIGN_LEFT, STYLE_PLAIN, note.text);
}
