#include "screen/draw.h"

#include "game/words.h"
#include "screen/help.h"
#include "screen/input.h"
#include "screen/layout.h"
#include "screen/widgets.h"
#include "text/language.h"

#include <inttypes.h>

enum {
    GAP = 2, // between the parts of the title
    KEY_GAP = 3,
    MAX_KEYS = 6,
    QUESTION_WIDTH = 44,
    SPACIOUS_HEIGHT = 14, // from here on a page without a board has blank rows
};

// The title

static int draw_link(Rect row, LinkState link)
{
    const char *text = link == LINK_UP     ? _("connected")
                       : link == LINK_LOST ? _("reconnecting")
                                           : _("connecting");
    row.width -=
        canvas_text(row, ALIGN_RIGHT, link == LINK_LOST ? STYLE_WARNING : STYLE_FAINT, text);
    canvas_put((Point){row.x + row.width - 2, row.y}, link == LINK_UP ? STYLE_GOOD : STYLE_WARNING,
               canvas_glyphs()->bullet);
    return language_width(text) + 2;
}

static Phrase headline(const Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    const char *name = words_title(ui_rules(ui));
    bool plays = ui_has_game(ui) && game->you != MARK_NONE;
    if (ui->page->against_computer || (plays && snapshot_has_computer(game)))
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

static void draw_title(const Ui *ui, Rect row)
{
    row.width -= draw_link(row, ui->view->link) + GAP;
    int used = canvas_text(row, ALIGN_LEFT, STYLE_STRONG, headline(ui).text) + GAP;
    if (!ui_has_game(ui))
        return;
    row = (Rect){row.x + used, row.y, row.width - used, 1};

    Phrase about = details(&ui->view->game);
    if (language_width(about.text) > row.width)
        about = words_rules(ui_rules(ui));
    if (language_width(about.text) <= row.width)
        canvas_text(row, ALIGN_LEFT, STYLE_FAINT, about.text);
}

// The status line

static Phrase entry_advice(const Ui *ui)
{
    Menu menu = ui_front_menu(ui);
    int coming = menu_find(&menu, input_from_pause(ui));
    if (coming >= 0)
        return phrase(_("%s_  Type the row, or wait for: %s"), ui->entry.text,
                      menu.buttons[coming].label);
    if (ui->view->game.phase == PHASE_OVER)
        return phrase("%s_  %s", ui->entry.text, _("The round is over."));
    TypedKind kind = entry_read(&ui->entry, ui_rules(ui)).kind;
    const char *advice = kind == TYPED_CELL        ? _("Enter plays it. Esc cancels.")
                         : kind == TYPED_OFF_BOARD ? _("That is off the board. Esc cancels.")
                                                   : _("Type a cell such as b2. Esc cancels.");
    return phrase("%s_  %s", ui->entry.text, advice);
}

static void draw_status(const Ui *ui, Rect area)
{
    Status status =
        entry_is_empty(&ui->entry) ? ui->notice : (Status){entry_advice(ui), STYLE_PLAIN};
    if (ui->page->status)
        ui->page->status(ui, &status);
    // What is too long runs on over the keys, which the help also lists.
    area.height = smaller(canvas_paragraph_height(area.width, status.text.text), area.height + 1);
    canvas_fill(area, STYLE_PLAIN);
    canvas_paragraph(area, ALIGN_CENTRE, status.style, status.text.text);
}

// The keys

typedef struct {
    const char *key;
    const char *meaning;
    Verb on_click;
} KeyHint;

// The least needed first: a narrow screen drops those.
static int list_keys(const Ui *ui, const char *quit_key, KeyHint keys[static MAX_KEYS])
{
    int count = 0;
    bool has_cursor = ui_board_input(ui) == BODY_CURSOR;
    bool on_board = has_cursor && ui->focus.kind == ACTION_NONE;
    const char *arrows = on_board           ? _("move")
                         : ui->page->arrows ? _(ui->page->arrows)
                                            : _("choose");
    keys[count++] = (KeyHint){_("Arrows"), arrows, VERB_NONE};
    if (has_cursor)
        keys[count++] = (KeyHint){"Tab", on_board ? _("buttons") : _("next"), VERB_NONE};
    if (on_board && rules_have_digits(ui_rules(ui)))
        keys[count++] = (KeyHint){_("Enter, 1-9"), _("play"), VERB_NONE};
    else if (on_board)
        keys[count++] = (KeyHint){_("Enter, b2 Enter"), _("play"), VERB_NONE};
    else
        keys[count++] = (KeyHint){_("Enter"), _("press"), VERB_NONE};
    keys[count++] = (KeyHint){"?", _("help"), VERB_HELP};
    keys[count++] = (KeyHint){ui->page->paste ? "Ctrl-C" : quit_key, _("quit"), VERB_QUIT};
    return count;
}

static int key_width(const KeyHint *hint)
{
    return language_width(hint->key) + 1 + language_width(hint->meaning);
}

static void draw_keys(Ui *ui, Rect row)
{
    KeyHint keys[MAX_KEYS];
    const VerbInfo *quit = verb_info(VERB_QUIT);
    const char quit_key[] = {(char)ui_key_shown(ui, quit->key, quit->alias), '\0'};
    int count = list_keys(ui, quit_key, keys);
    int first = count;
    int width = -KEY_GAP;
    while (first > 0 && width + KEY_GAP + key_width(&keys[first - 1]) <= row.width)
        width += KEY_GAP + key_width(&keys[--first]);

    Point at = {rect_centred(row, width, 1).x, row.y};
    for (const KeyHint *hint = keys + first; hint < keys + count; hint++) {
        canvas_put(at, STYLE_STRONG, hint->key);
        canvas_put((Point){at.x + language_width(hint->key) + 1, at.y}, STYLE_FAINT, hint->meaning);
        Action action = {hint->on_click ? ACTION_VERB : ACTION_NONE, hint->on_click};
        ui_add_target(ui, (Target){{at.x, at.y, key_width(hint), 1}, action, false});
        at.x += key_width(hint) + KEY_GAP;
    }
}

// The page

static void draw_board(Ui *ui, BoardLayout layout)
{
    Picture picture = picture_blank();
    ui->page->picture(ui, &picture);
    picture.takes_moves = ui_board_input(ui) == BODY_CURSOR;
    if (picture.takes_moves && ui->focus.kind == ACTION_NONE)
        picture.outlined = ui->cursor;
    layout.flipped = ui->flipped;
    layout.faded = ui->dialog.kind != DIALOG_NONE;
    board_draw(&picture, &layout);
    for (int cell = 0; cell < layout.columns * layout.rows; cell++)
        ui_add_target(ui, (Target){board_layout_target(&layout, cell), {ACTION_CELL, cell}, false});
}

static void draw_too_small(Rect area, Rules rules)
{
    Rect needed = layout_minimum(rules.width, rules.height);
    draw_message(
        area, STYLE_STRONG,
        phrase(_("The window is too small. It needs %dx%d."), needed.width, needed.height).text);
}

static void draw_without_board(Ui *ui, Rect area)
{
    Menu menu = ui_page_menu(ui);
    canvas_text(area, ALIGN_CENTRE, STYLE_STRONG, ui->page->heading(ui).text);
    draw_button_row(ui, &menu, rect_row(area, area.height - 1));
    ui->page->draw_body(ui, rect_inset(area, 0, 1 + (area.height >= SPACIOUS_HEIGHT)));
}

static void draw_page(Ui *ui, const Layout *layout, Rect screen, bool board_fits)
{
    draw_title(ui, layout->title);
    if (ui->page->picture) {
        if (board_fits)
            draw_board(ui, layout->board);
        else
            draw_too_small(layout->board.grid, ui_rules(ui));
        Panel panel = panel_begin(ui, layout->panel);
        ui->page->draw_panel(ui, &panel);
        panel_end(ui, &panel);
    } else {
        draw_without_board(ui, (Rect){screen.x, layout->body.y, screen.width, layout->body.height});
    }
    draw_keys(ui, layout->keys);
    draw_status(ui, layout->notice);
}

static void draw_question(Ui *ui, Rect screen)
{
    const char *question = ui->dialog.question;
    int rows = canvas_paragraph_height(smaller(QUESTION_WIDTH, screen.width) - 4, question);
    canvas_paragraph(draw_dialog(ui, screen, QUESTION_WIDTH, rows), ALIGN_CENTRE, STYLE_STRONG,
                     question);
}

void draw(Ui *ui, Rect screen)
{
    Rules rules = ui_rules(ui);
    Layout layout;
    bool has_board = ui->page->picture != NULL;
    bool board_fits = has_board && layout_compute(&layout, screen, rules.width, rules.height);
    bool needs_board = has_board && !ui->page->board_is_preview;
    ui->target_count = 0;
    canvas_begin_frame();
    if (board_fits ||
        (!needs_board && layout_compute(&layout, screen, WIRE_MIN_SIDE, WIRE_MIN_SIDE)))
        draw_page(ui, &layout, screen, board_fits);
    else
        draw_too_small(screen, rules);
    if (ui->dialog.kind == DIALOG_HELP)
        help_draw(ui, screen);
    else if (ui->dialog.kind == DIALOG_QUESTION)
        draw_question(ui, screen);
    canvas_show_frame();
}
