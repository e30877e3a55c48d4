#include "screen/views/draw.h"

#include "game/clocks.h"
#include "game/review_words.h"
#include "game/words.h"
#include "screen/canvas.h"
#include "screen/pages/input.h"
#include "screen/pages/menu.h"
#include "screen/views/review_view.h"
#include "screen/views/views.h"

enum { KEY_GAP = 3, MAX_KEYS = 6 };

typedef struct {
    const char *key;
    const char *meaning;
    ActionKind on_click;
} KeyHint;

// Who can claim the win, and when.
static Phrase claim_news(const ModelView *view)
{
    Phrase absence = words_absence(&view->game, view->countdowns.claim_seconds);
    return *absence.text ? absence : words_stalling(&view->game, &view->countdowns);
}

static Style news_style(const Ui *ui)
{
    const ModelView *view = ui->view;
    if (view->countdowns.stall != STALL_NONE && snapshot_is_my_turn(&view->game))
        return STYLE_WARNING;
    return ui->page == PAGE_GAME && snapshot_offers_rematch(&view->game) ? STYLE_GOOD : STYLE_PLAIN;
}

static Phrase game_news(const Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    if (ui->view->analyses.hint.known)
        return words_hint(game, &ui->view->analyses.hint);
    if (ui->awaiting_hint)
        return phrase("%s", _("Looking for a good move..."));
    Phrase news = words_rematch(game);
    if (!*news.text)
        news = claim_news(ui->view);
    if (game->phase == PHASE_OVER) {
        Phrase ending = words_ending(game);
        phrase_add(&ending, " ", news.text);
        phrase_add(&ending, " ", words_streak(game, model_suggested_level(ui->model)).text);
        return ending;
    }
    return *news.text || game->moves.count == 0 ? news : words_move(game, game->moves.count - 1);
}

static Phrase entry_news(const Ui *ui)
{
    Menu menu = menu_in_front(ui);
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

static void draw_notice(const Ui *ui, Rect room)
{
    bool is_typing = !entry_is_empty(&ui->entry);
    Phrase text = is_typing ? entry_news(ui) : ui->notice;
    Style style =
        !is_typing && *text.text && ui->notice_is_warning ? STYLE_WARNING : news_style(ui);
    if (!*text.text && ui_has_game(ui))
        text = ui->page == PAGE_REVIEW ? review_view_news(ui) : game_news(ui);
    else if (ui->page == PAGE_REVIEW) // a notice must not hide the mistake
        phrase_add(&text, " ", review_view_news(ui).text);
    else if (ui_is_playing(ui) && ui->view->link == LINK_UP) // no notice may hide the countdown
        phrase_add(&text, " ", claim_news(ui->view).text);
    // What is too long runs on over the keys, which the help also lists.
    int rows = smaller(canvas_paragraph_height(room.width, text.text), room.height + 1);
    room.height = rows;
    canvas_fill(room, STYLE_PLAIN);
    canvas_paragraph(room, ALIGN_CENTRE, style, text.text);
}

// The least needed first: a narrow screen drops those.
static int list_keys(const Ui *ui, const char *quit_key, KeyHint keys[static MAX_KEYS])
{
    int count = 0;
    bool on_board = ui_board_is_live(ui) && ui->focus.kind == ACTION_NONE;
    const char *arrows = ui->page == PAGE_REVIEW ? _("step") : on_board ? _("move") : _("choose");
    keys[count++] = (KeyHint){_("Arrows"), arrows, ACTION_NONE};
    if (ui_board_is_live(ui))
        keys[count++] = (KeyHint){"Tab", on_board ? _("buttons") : _("next"), ACTION_NONE};
    if (on_board && rules_have_digits(ui_rules(ui)))
        keys[count++] = (KeyHint){_("Enter, 1-9"), _("play"), ACTION_NONE};
    else if (on_board)
        keys[count++] = (KeyHint){_("Enter, b2 Enter"), _("play"), ACTION_NONE};
    else
        keys[count++] = (KeyHint){_("Enter"), _("press"), ACTION_NONE};
    keys[count++] = (KeyHint){"?", _("help"), ACTION_HELP};
    keys[count++] = (KeyHint){ui->page == PAGE_CODE ? "Ctrl-C" : quit_key, _("quit"), ACTION_QUIT};
    return count;
}

static int key_width(const KeyHint *hint)
{
    return canvas_width(hint->key) + 1 + canvas_width(hint->meaning);
}

static void draw_keys(const Ui *ui, Rect row, Targets *targets)
{
    KeyHint keys[MAX_KEYS];
    const char quit_key[] = {(char)menu_key(ui, 'q'), '\0'};
    int count = list_keys(ui, quit_key, keys);
    int first = count;
    int width = -KEY_GAP;
    while (first > 0 && width + KEY_GAP + key_width(&keys[first - 1]) <= row.width)
        width += KEY_GAP + key_width(&keys[--first]);

    Point at = {rect_centred(row, width, 1).x, row.y};
    for (const KeyHint *hint = keys + first; hint < keys + count; hint++) {
        canvas_put(at, STYLE_STRONG, hint->key);
        canvas_put((Point){at.x + canvas_width(hint->key) + 1, at.y}, STYLE_FAINT, hint->meaning);
        targets_add(targets, (Rect){at.x, at.y, key_width(hint), 1}, (Action){hint->on_click, 0});
        at.x += key_width(hint) + KEY_GAP;
    }
}

static void draw_too_small(Rect area, Rules rules)
{
    Rect needed = layout_minimum(rules.width, rules.height);
    Phrase text =
        phrase(_("The window is too small. It needs %dx%d."), needed.width, needed.height);
    area = rect_centred(area, area.width, canvas_paragraph_height(area.width, text.text));
    canvas_paragraph(area, ALIGN_CENTRE, STYLE_STRONG, text.text);
}

static void draw_page(const Ui *ui, const Layout *layout, Rect area, bool board_fits,
                      Targets *targets)
{
    Rect sheet = {area.x, layout->body.y, area.width, layout->body.height};
    title_view(ui, layout->title, board_fits ? &layout->board : NULL);
    if (ui_has_board(ui)) {
        if (board_fits)
            board_view(ui, &layout->board, targets);
        else
            draw_too_small(layout->board.grid, ui_rules(ui));
        panel_view(ui, layout->panel, targets);
    } else if (ui->page == PAGE_LOBBY) {
        lobby_view(ui, sheet, targets);
    } else if (ui->page == PAGE_CODE) {
        code_view(ui, sheet, targets);
    } else if (ui_has_list(ui)) {
        history_view(ui, sheet, targets);
    } else {
        waiting_view(ui, sheet, targets);
    }
    draw_keys(ui, layout->keys, targets);
    draw_notice(ui, layout->notice);
}

void draw(const Ui *ui, Rect area, Targets *targets)
{
    Rules rules = ui_rules(ui);
    Layout layout;
    bool board_fits = ui_has_board(ui) && layout_compute(&layout, area, rules.width, rules.height);
    // The start pages keep their panel, where a smaller board can be chosen.
    bool needs_board = ui_has_board(ui) && !ui_is_choosing(ui);
    Ui page = *ui;
    if (ui->dialog != DIALOG_NONE) // whose button alone has the focus
        page.focus = (Action){0};
    targets->count = targets->page_size = 0;
    canvas_begin_frame();
    if (board_fits || (!needs_board && layout_compute(&layout, area, WIRE_MIN_SIDE, WIRE_MIN_SIDE)))
        draw_page(&page, &layout, area, board_fits, targets);
    else
        draw_too_small(area, rules);
    if (ui->dialog != DIALOG_NONE)
        dialog_view(ui, area, targets);
    canvas_show_frame();
}
