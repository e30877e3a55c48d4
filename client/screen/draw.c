#include "screen/draw.h"

#include "screen/help.h"
#include "screen/widgets.h"
#include "text/language.h"
#include "words/game.h"

#include <ctype.h>
#include <inttypes.h>

enum {
    GAP = 2, // between the parts of the title
    KEY_GAP = 3,
    QUESTION_WIDTH = 44,
    SPACIOUS_HEIGHT = 14, // from here on a page without a board has blank rows
};

// The keys

typedef struct {
    const char *key; // NULL: left out
    const char *meaning;
    Action on_click;
} KeyHint;

// With the gap after it.
static int hint_width(KeyHint hint)
{
    return hint.key ? language_width(hint.key) + 1 + language_width(hint.meaning) + KEY_GAP : 0;
}

static void draw_keys(Ui *ui, Rect row, Align align)
{
    const Page *page = ui->page;
    bool on_board = ui_board_input(ui) == BODY_CURSOR && ui->focus.kind == ACTION_NONE;
    bool has_digits = rules_have_digits(ui_rules(ui));
    const char *arrows = page->arrows ? _(page->arrows) : _("choose");
    Button footer = page->footer ? page->footer() : (Button){0};
    char footer_key[] = {(char)footer.key, '\0'};
    // The least needed first: a narrow screen drops those.
    KeyHint hints[] = {
        {on_board ? "Tab" : NULL, _("buttons"), {0}},
        {on_board && !has_digits ? _("Arrows or b2") : _("Arrows"),
         on_board ? _("choose a cell") : arrows,
         {0}},
        {on_board && has_digits ? _("Enter or 1-9") : _("Enter"),
         on_board ? _("play") : _("press"),
         {0}},
        {"?", _("help"), {ACTION_HELP, 0}},
        {page->paste ? "Ctrl-C" : "q", _("quit"), {ACTION_QUIT, 0}},
        {footer.key ? footer_key : NULL, footer.label, footer.action},
    };
    enum { HELP = 3, QUIT };
    if (hint_width(hints[HELP]) + hint_width(hints[QUIT]) - KEY_GAP > row.width)
        hints[QUIT].key = NULL; // the help tells how to quit
    size_t first = COUNT_OF(hints);
    int width = -KEY_GAP;
    while (first > 0 && width + hint_width(hints[first - 1]) <= row.width)
        width += hint_width(hints[--first]);

    row.x += (row.width - width) / (align == ALIGN_CENTRE ? 2 : 1);
    for (KeyHint *hint = hints + first; hint < hints + COUNT_OF(hints);
         row.x += hint_width(*hint++)) {
        if (!hint->key)
            continue;
        int used = canvas_text(row, ALIGN_LEFT, STYLE_STRONG, hint->key);
        canvas_put((Point){row.x + used + 1, row.y}, STYLE_FAINT, hint->meaning);
        ui_add_target(
            ui, (Target){{row.x, row.y, hint_width(*hint) - KEY_GAP, 1}, hint->on_click, false});
    }
}

// The title

static const char *link_text(LinkState link)
{
    if (link == LINK_UP)
        return _("connected");
    return link == LINK_LOST ? _("reconnecting") : _("connecting");
}

static void draw_link(Rect row, LinkState link)
{
    row.width -= canvas_text(row, ALIGN_RIGHT, link == LINK_LOST ? STYLE_WARNING : STYLE_FAINT,
                             link_text(link));
    canvas_put((Point){row.x + row.width - 2, row.y}, link == LINK_UP ? STYLE_GOOD : STYLE_WARNING,
               canvas_glyphs()->bullet);
}

static Phrase headline(const Ui *ui)
{
    const Snapshot *game = client_round(ui->client);
    const char *name = words_title(ui_rules(ui));
    bool plays = game->you != MARK_NONE;
    if (ui->page->against_computer || (plays && snapshot_has_computer(game)))
        return phrase(_("%s vs computer"), name);
    return phrase(plays && game->together ? _("%s for two") : "%s", name);
}

static Phrase details(const Ui *ui)
{
    const Snapshot *game = client_round(ui->client);
    Phrase rules = game->rules.renju ? phrase("15x15") : words_rules(game->rules); // the title says
    Phrase id = phrase("%" PRIu64, game->id);
    if (ui->study->state != STUDY_CLOSED)
        return rules;
    if (game->you == MARK_NONE)
        return phrase(_("watching: %s"), rules.text);
    if (*game->code.text)
        return phrase(_("private: %s"), rules.text);
    return snapshot_has_opponents(game) ? phrase(_("game %s: %s"), id.text, rules.text) : rules;
}

// The longest account of the game that fits, or nothing.
static Phrase details_within(const Ui *ui, int width)
{
    const Snapshot *game = client_round(ui->client);
    const Phrase choices[] = {details(ui), words_rules(game->rules),
                              words_short_rules(game->rules)};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (language_width(choices[i].text) <= width)
            return choices[i];
    return (Phrase){""};
}

// At the right stands the state of the link. While all is well, it gives way to rules that the
// board does not show, and to the keys if they have no row of their own.
static void draw_title(Ui *ui, const Layout *layout)
{
    const ModelView *view = ui->view;
    Rules rules = ui_rules(ui);
    Rect row = layout->title;
    bool is_up = view->link == LINK_UP;
    bool holds_keys = is_up && layout->keys.height == 0;
    int link_width = GAP + 2 + language_width(link_text(view->link));
    Rect left = {row.x, row.y, row.width - (is_up ? 0 : link_width), 1};
    int used = canvas_text(left, ALIGN_LEFT, STYLE_STRONG, headline(ui).text);
    if (client_round(ui->client)->phase != PHASE_NO_GAME && (rules.exact || !holds_keys)) {
        left = rect_indented(row, used + GAP);
        int width = left.width - link_width;
        if (is_up && rules.exact)
            width = larger(width, smaller(left.width, language_width(words_rules(rules).text)));
        used += GAP + canvas_text(left, ALIGN_LEFT, STYLE_FAINT, details_within(ui, width).text);
    }
    Rect right = rect_indented(row, used + GAP);
    if (holds_keys)
        draw_keys(ui, right, ALIGN_RIGHT);
    else if (!is_up || right.width + GAP >= link_width)
        draw_link(row, view->link);
}

// The status line

static Phrase entry_advice(const Ui *ui)
{
    Menu menu = ui_front_menu(ui);
    Action meant = menu_action_for(&menu, ui->entry.text[1] ? 0 : toupper(ui->entry.text[0]));
    const Button *button = meant.kind ? &menu.buttons[menu_find(&menu, meant)] : NULL;
    if (button)
        return phrase(_("%s_  Type a cell, or Shift+%c for: %s"), ui->entry.text, button->key,
                      button->label);
    if (ui->entry.text[0] == QUIT_KEY && !ui->entry.text[1])
        return phrase(_("%s_  Type the row, or Enter to quit."), ui->entry.text);
    if (client_context(ui->client) == AFTER_ROUND)
        return phrase("%s_  %s", ui->entry.text, _("The round is over."));
    TypedKind kind = typing_read(ui->entry.text, ui_rules(ui)).kind;
    const char *advice = kind == TYPED_CELL        ? _("Enter plays it. Esc cancels.")
                         : kind == TYPED_OFF_BOARD ? _("That is off the board. Esc cancels.")
                                                   : _("Type a cell such as b2. Esc cancels.");
    return phrase("%s_  %s", ui->entry.text, advice);
}

static Status status_of(const Ui *ui)
{
    Status status =
        entry_is_empty(&ui->entry) ? ui->notice : (Status){entry_advice(ui), STYLE_PLAIN};
    if (ui->page->status)
        ui->page->status(ui, &status);
    if (ui->study->state != STUDY_CLOSED && snapshot_opponents_offer(&ui->view->game) != OFFER_NONE)
        phrase_add(&status.text, " ", words_offer(&ui->view->game).text);
    return status;
}

// A long status takes rows from what lies below it: the keys, or the top of the panel. A wide
// panel keeps a row, for the candidates that are lettered on the board.
static void make_room_for_status(Ui *ui, Layout *layout)
{
    Rect *below = layout->is_stacked ? &layout->panel : &layout->keys;
    int spare = layout->keys.height;
    if (layout->is_stacked) {
        Panel panel = panel_begin(ui, layout);
        int kept = ui->page->panel_fit == PANEL_WIDE && !rules_have_digits(ui_rules(ui));
        spare = panel.prompts.count > 0 ? 0 : panel_spare_rows(&panel) - kept;
    }
    int rows = canvas_paragraph_height(layout->status.width, status_of(ui).text.text);
    int more = clamp(rows - layout->status.height, 0, spare);
    layout->status.height += more;
    *below = rect_below(*below, more);
}

// One that is still too long leads to the help, which has all of it.
static void draw_status(Ui *ui, Rect area)
{
    Status status = status_of(ui);
    if (canvas_paragraph_height(area.width, status.text.text) > area.height) {
        ui->cut_status = status.text;
        ui_add_target(ui, (Target){area, {ACTION_HELP, 0}, false});
        area.width -=
            canvas_text(rect_row(area, area.height - 1), ALIGN_RIGHT, STYLE_SELECTED, "?");
    }
    canvas_paragraph(area, ALIGN_CENTRE, status.style, status.text.text);
}

// The page

// What it takes to win.
static void picture_sample(Picture *picture, Rules rules, int side)
{
    int count = smaller(rules.in_a_row, side);
    for (int i = 0; i < count; i++)
        picture->cells[(i + (side - count) / 2) * (side + 1)] = MARK_X;
}

static void draw_board(Ui *ui, const Layout *layout)
{
    BoardLayout board = layout->board;
    Picture picture = BLANK_PICTURE;
    if (layout->is_sample)
        picture_sample(&picture, ui_rules(ui), board.columns);
    else
        ui->page->picture(ui, &picture);
    picture.takes_moves = ui_board_input(ui) == BODY_CURSOR;
    if (picture.takes_moves && ui->focus.kind == ACTION_NONE)
        picture.outlined = ui->cursor;
    Rect caption = rect_row(board.grid, board.grid.height);
    if (!board.boxed && picture.last_number >= LAST_DIGITS && !board_layout_widen(&board) &&
        caption.y < layout->status.y)
        canvas_text(caption, ALIGN_CENTRE, STYLE_FAINT,
                    phrase(_("Moves %d-%d, by last digit"), picture.last_number - LAST_DIGITS + 1,
                           picture.last_number)
                        .text);
    board_draw(&picture, &board);
    for (int cell = 0; cell < board.columns * board.rows; cell++) {
        Rect room = board_layout_cell(&board, cell);
        room.width += !board.boxed; // between stones no place is dead
        ui_add_target(ui, (Target){room, {ACTION_CELL, cell}, false});
    }
}

static void draw_without_board(Ui *ui, Rect area)
{
    Menu menu = ui_page_menu(ui);
    canvas_text(area, ALIGN_CENTRE, STYLE_STRONG, _(ui->page->heading));
    draw_button_row(ui, &menu, rect_row(area, area.height - 1));
    ui->page->draw_body(ui, rect_inset(area, 0, 1 + (area.height >= SPACIOUS_HEIGHT)));
}

static void draw_page(Ui *ui, Layout *layout, Rect screen)
{
    draw_title(ui, layout);
    if (layout->is_stacked)
        make_room_for_status(ui, layout);
    Panel panel = panel_begin(ui, layout);
    if (ui->page->picture) {
        draw_board(ui, layout);
        ui->page->draw_panel(ui, &panel);
        panel_end(&panel);
    } else {
        draw_without_board(ui,
                           (Rect){screen.x, layout->panel.y, screen.width, layout->panel.height});
    }
    Status status = status_of(ui);
    int rows = canvas_paragraph_height(panel.status.width, status.text.text);
    if (rows > 0 && rows <= panel.status.height) {
        canvas_paragraph(panel.status, ALIGN_LEFT, status.style, status.text.text);
    } else {
        if (!layout->is_stacked)
            make_room_for_status(ui, layout);
        draw_status(ui, layout->status);
    }
    if (layout->keys.height > 0)
        draw_keys(ui, layout->keys, ALIGN_CENTRE);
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
    Rect needed = layout_minimum(rules);
    Layout layout;
    bool fits = layout_compute(&layout, screen, rules,
                               ui->page->picture ? ui->page->panel_fit : PANEL_FIXED);
    layout.board.flipped = ui->client->options->flip;
    layout.board.faded = ui->dialog.kind != DIALOG_NONE;
    ui->target_count = 0;
    ui->cut_status = (Phrase){""};
    canvas_begin_frame();
    Action focus = ui->focus;
    if (ui->dialog.kind != DIALOG_NONE) // or the page's Back would pass for the dialog's
        ui->focus = ui->dialog.focus_behind;
    if (fits)
        draw_page(ui, &layout, screen);
    else
        draw_message(screen, STYLE_STRONG,
                     phrase(_("The window is too small. Make it %dx%d, or play with --plain."),
                            needed.width, needed.height)
                         .text);
    ui->focus = focus;
    if (ui->dialog.kind == DIALOG_HELP)
        help_draw(ui, screen);
    else if (ui->dialog.kind == DIALOG_QUESTION)
        draw_question(ui, screen);
    canvas_show_frame();
}
