// Playing or watching a round. The buttons and keys are those of verbs/game.c.

#include "words/game.h"
#include "screen/board.h"
#include "screen/widgets.h"
#include "words/clocks.h"
#include "words/study.h"

#include <inttypes.h>
#include <string.h>

enum { LEAVE = ACTION_OWN };

static bool is_playing(const Ui *ui)
{
    return ui->view->game.phase == PHASE_PLAYING && ui->view->game.you != MARK_NONE;
}

// Input

static BodyInput body_input(const Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    if (!ui_has_game(ui))
        return BODY_FOCUS;
    if (is_playing(ui))
        return BODY_CURSOR;
    if (snapshot_opponents_offer(game) != OFFER_NONE) // or a late Enter would accept it
        return BODY_FOCUS;
    return game->phase == PHASE_OVER && game->you != MARK_NONE ? BODY_TYPING : BODY_INERT;
}

static void buttons(const Ui *ui, Menu *menu)
{
    menu_add_verbs(menu, ui);
    menu_add_back(menu, ui->study->bookmark.is_set ? _("Back") : _("Menu"));
}

static void act(Ui *ui, Action action)
{
    if (action.kind == ACTION_BACK && ui->study->bookmark.is_set) {
        verb_run_word(ui->client, "return");
    } else if (action.kind == ACTION_BACK && is_playing(ui)) {
        ui_ask(ui, _("Leave this round?\nYou can resume it later."), (Action){LEAVE, 0});
    } else if (action.kind == ACTION_BACK || action.kind == LEAVE) {
        ui_leave_game(ui);
    } else if (action.kind == ACTION_CELL && client_context(ui->client) == IN_ROUND) {
        client_play(ui->client, action.value);
        ui->cursor = action.value;
        ui_reset_focus(ui);
    }
}

// Between people, a round can begin or end at any moment.
static void open_page(Ui *ui, bool returning)
{
    (void)returning;
    if (snapshot_has_opponents(&ui->view->game) && ui->view->game.you != MARK_NONE)
        ui_hold(ui);
}

// The button that would make the same offer accepts it, and must not keep the focus.
static void on_model(Ui *ui, ModelEvent event)
{
    (void)event;
    static Offer seen;
    Offer offer = snapshot_opponents_offer(&ui->view->game);
    if (offer != seen && offer != OFFER_NONE) {
        ui_hold(ui);
        ui_reset_focus(ui);
    }
    seen = offer;
}

static void on_study(Ui *ui, StudyEvent event)
{
    const Analysis *hint = &ui->study->hint.analysis;
    if (event != STUDY_HINT || ui_board_input(ui) != BODY_CURSOR)
        return;
    ui_tell(ui, ""); // or an older notice would stand in the hint's place
    ui->cursor = hint->candidates[0].cell;
    ui_reset_focus(ui);
}

// The board

static void fill_picture(const Ui *ui, Picture *picture)
{
    const ModelView *view = ui->view;
    const Snapshot *game = &view->game;
    const Analysis *hint = &ui->study->hint.analysis;
    if (!ui_has_game(ui)) {
        ui_picture_setup(ui, picture);
        return;
    }
    picture_play(picture, &game->moves, game->moves.count);
    picture->winning = game->winning_cells;
    picture->forbidden = game->forbidden;
    picture->outlined_by = snapshot_is_my_turn(game) ? game->you : MARK_NONE;
    picture->is_hint = true;
    if (hint->known) {
        picture->recommended = hint->candidates[0].cell;
        picture->lit = reason_cells_to_light(study_hint_reason(ui->study));
    }
    if (hint->known && !rules_have_digits(game->rules)) // 3x3 needs its digits
        memcpy(picture->markers, hint->markers, sizeof picture->markers);
    int pending = view->pending_cell;
    if (pending != NO_CELL && snapshot_is_my_turn(game) && game->cells[pending] == MARK_NONE)
        picture->cells[pending] = game->you;
}

// The panel

static void draw_tally(Rect row, const char *label, const char *value)
{
    row.width -= canvas_text(row, ALIGN_RIGHT, STYLE_STRONG, value) + 1;
    canvas_text(row, ALIGN_LEFT, STYLE_FAINT, label);
}

// Returns the columns used, at the right of `row`. The clock that runs stands out.
static int draw_clock(Rect row, const ModelView *view, Mark mark, Style side)
{
    Style style = side == STYLE_X ? STYLE_X_WINS : side == STYLE_O ? STYLE_O_WINS : STYLE_SELECTED;
    if (view->game.to_move != mark)
        style = STYLE_PLAIN;
    else if (view->countdowns.is_short_of_time)
        style = STYLE_WARNING_SELECTED;
    Phrase time = words_time(view->countdowns.clock_seconds[mark]);
    return canvas_text(row, ALIGN_RIGHT, style, phrase(" %s ", time.text).text);
}

// The pointer stands left of `row`. In a narrow panel all but the name takes the next row.
static void draw_player(const Panel *panel, Rect row, const ModelView *view, Mark mark)
{
    const Snapshot *game = &view->game;
    const Player *player = &game->players[mark];
    Style side = board_side_style(panel->board, mark);
    bool to_move = game->to_move == mark;
    bool parts_level = panel->narrow && player->level != LEVEL_PERSON;
    Rect rest = rect_row(row, panel->narrow);
    if (to_move)
        canvas_put((Point){row.x - 2 + panel->narrow, row.y}, side, canvas_glyphs()->pointer);
    row = rect_indented(row, board_draw_side(panel->board, (Point){row.x, row.y}, mark) + 1);
    Phrase score = snapshot_is_unscored(game) ? phrase("-") : phrase("%" PRIu32, player->wins);
    rest.width -= canvas_text(rest, ALIGN_RIGHT, STYLE_STRONG, score.text) + 1;
    if (snapshot_has_clock(game)) {
        rest.width -= !score.text[1]; // the clocks stay in line up to 99 wins
        rest.width -= draw_clock(rest, view, mark, side);
    }
    if (player->seated && !player->connected)
        rest.width -=
            canvas_text(rest, ALIGN_RIGHT, STYLE_WARNING, phrase("%s ", _("away")).text) + 1;
    if (parts_level)
        canvas_text(rect_indented(rest, row.x - rest.x), ALIGN_LEFT, STYLE_FAINT,
                    words_level(player->level).text);
    if (!panel->narrow)
        row.width = rest.x + rest.width - row.x;
    canvas_text(row, ALIGN_LEFT, to_move ? STYLE_STRONG : STYLE_PLAIN,
                parts_level ? words_name(game, mark).text : words_player(game, mark).text);
}

// The last move is on the board too, so its row is the first to give way to the buttons.
static void draw_score(Panel *panel, const ModelView *view)
{
    const Snapshot *game = &view->game;
    int player_rows = 1 + panel->narrow;
    int wanted = 2 * player_rows + 2 + panel->spacious;
    int height = clamp(panel_spare_rows(panel) - panel->spacious, 2 * player_rows + 1, wanted);
    Rect rows = rect_inset(panel_allot(panel, height), panel->spacious, 0);
    rows = rect_indented(rows, panel->spacious || panel->stacked ? 2 : 1);
    for (int i = 0; i < 2 && rows.height >= 2 * player_rows; i++)
        draw_player(panel, rect_row(rows, i * player_rows), view, mark_of_ply(i));
    rows = rect_below(rows, 2 * player_rows);
    rows = rect_indented(rows, panel->narrow ? 0 : board_side_width(panel->board) + 1);
    int last = snapshot_last_move(game);
    if (rows.height > 0 && snapshot_is_unscored(game))
        canvas_text(rows, ALIGN_LEFT, STYLE_FAINT, _("Unscored"));
    else if (rows.height > 0)
        draw_tally(rows, _("Draws"), phrase("%" PRIu32, game->draws).text);
    if (rows.height > 1 && last != NO_CELL)
        draw_tally(rect_row(rows, rows.height - 1), _("Last move"),
                   words_cell(game->rules, last).text);
}

// The status has the whole of it.
static Phrase offer_in_brief(const Snapshot *game, Offer offer)
{
    if (offer != OFFER_REMATCH)
        return phrase("%s", offer == OFFER_DRAW ? _("Agree to a draw?") : _("Allow the undo?"));
    Phrase text = game->aborted ? (Phrase){""} : words_state(game);
    phrase_add(&text, " ", _("Again?"));
    return text;
}

static void draw_panel(Ui *ui, Panel *panel)
{
    const ModelView *view = ui->view;
    const Snapshot *game = &view->game;
    if (!ui_has_game(ui)) {
        panel_headline(panel, STYLE_STRONG, _("One moment..."));
        return;
    }
    Mark leading = game->phase == PHASE_OVER ? game->winner : game->to_move;
    Offer offer = snapshot_opponents_offer(game);
    // Or a lost link would look like someone thinking.
    if (view->link == LINK_LOST && game->phase != PHASE_OVER && offer == OFFER_NONE)
        panel_headline(panel, STYLE_WARNING, _("Reconnecting..."));
    else if (offer != OFFER_NONE)
        panel_headline(panel, STYLE_GOOD, offer_in_brief(game, offer).text);
    else if (!panel->stacked || panel_spare_rows(panel) > 2) // or only the two players have rows
        panel_headline(panel, board_side_style(panel->board, leading), words_state(game).text);
    draw_score(panel, view);
}

// The status line

// What the player should not miss: an offer, and who can claim the win or when the round is
// aborted.
static Phrase urgent_news(const ModelView *view)
{
    const Snapshot *game = &view->game;
    Phrase news = words_offer(game);
    Phrase deadline = words_absence(game, view->countdowns.claim_seconds);
    if (!*deadline.text)
        deadline = words_stalling(game, &view->countdowns);
    if (!*deadline.text)
        deadline = words_first_move(game, &view->countdowns);
    phrase_add(&news, " ", words_dead_position(game).text);
    phrase_add(&news, " ", deadline.text);
    return news;
}

static Phrase game_news(const Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    if (ui->study->hint.analysis.known)
        return words_hint(ui->study);
    if (ui->study->hint.is_wanted)
        return phrase("%s", _("Looking for a good move..."));
    Phrase news = urgent_news(ui->view);
    if (game->phase == PHASE_OVER) {
        Phrase ending = words_ending(game);
        phrase_add(&ending, " ", news.text);
        phrase_add(&ending, " ", words_streak(game, model_suggested_level(ui->model)).text);
        return ending;
    }
    Phrase change = words_taken_back(game);
    Phrase lapsed = words_lapsed_offer(game);
    if (!*change.text && (!*news.text || *lapsed.text))
        change = words_move(game, game->moves.count - 1);
    phrase_add(&change, " ", lapsed.text);
    phrase_add(&change, " ", news.text);
    return change;
}

static void add_status(const Ui *ui, Status *status)
{
    const ModelView *view = ui->view;
    if (!ui_has_game(ui))
        return;
    if (view->countdowns.stall != STALL_NONE && snapshot_is_my_turn(&view->game))
        status->style = STYLE_WARNING;
    else if (status->style == STYLE_PLAIN && snapshot_opponents_offer(&view->game) != OFFER_NONE)
        status->style = STYLE_GOOD;
    if (!*status->text.text)
        status->text = game_news(ui);
    else if (view->game.phase == PHASE_PLAYING && view->link == LINK_UP) // no notice may hide it
        phrase_add(&status->text, " ", urgent_news(view).text);
    else if (view->game.phase == PHASE_OVER) // nor the result
        phrase_add(&status->text, " ", game_news(ui).text);
}

const Page GAME_PAGE = {
    .buttons = buttons,
    .act = act,
    .picture = fill_picture,
    .draw_panel = draw_panel,
    .open = open_page,
    .body_input = body_input,
    .status = add_status,
    .on_model = on_model,
    .on_study = on_study,
    .contexts = AWAITING_GAME | IN_ROUND | AFTER_ROUND,
};
