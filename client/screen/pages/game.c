// Playing or watching a round. The buttons and keys are those of game/verbs.h.

#include "words/game.h"
#include "records/last_choices.h"
#include "screen/board.h"
#include "screen/decoder.h"
#include "screen/widgets.h"
#include "words/study.h"

#include <inttypes.h>
#include <string.h>

enum { LEAVE = ACTION_OWN, TAKE_SUGGESTED_LEVEL };

static Snapshot seen;
static Phrase last_change; // "Taken back: X at b2.", or the last move and what it ended

static bool is_playing(const Ui *ui)
{
    return model_can(ui->model, VERB_RESIGN);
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

static void add_suggested_level(const Ui *ui, Menu *menu)
{
    const Snapshot *game = &ui->view->game;
    bool is_up = game->winner == game->you;
    const char *label = is_up ? _("Level up") : _("Level down");
    if (model_suggested_level(ui->model) == LEVEL_UNKNOWN)
        return;
    Button *button = menu_add(menu, (Action){TAKE_SUGGESTED_LEVEL, 0}, label, is_up ? '+' : '-');
    button->alias = 't';
    button->stands_out = true;
}

// The buttons that stay for the whole phase come first, so that the others do not move them.
static void buttons(const Ui *ui, Menu *menu)
{
    Phase phase = ui->view->game.phase;
    for (Verb verb = VERB_NONE; verb < VERB_COUNT && ui_has_game(ui); verb++) {
        if (verb_info(verb)->stays_in != phase || !model_offers(ui->model, verb))
            continue;
        menu_add_verb(menu, ui, verb);
        if (verb == VERB_REMATCH)
            add_suggested_level(ui, menu);
    }
    for (Verb verb = VERB_NONE; verb < VERB_COUNT && ui_has_game(ui); verb++) {
        const VerbInfo *info = verb_info(verb);
        if (info->label && info->stays_in != phase && model_can(ui->model, verb))
            menu_add_verb(menu, ui, verb);
    }
    menu_add(menu, (Action){ACTION_BACK, 0},
             analyses_have_bookmark(&ui->view->analyses) ? _("Back") : _("Menu"), ESCAPE);
}

// A verb of a round in play works without its button too, so that the refusal can say why not.
static Action verb_for_key(const Ui *ui, int key)
{
    (void)ui;
    for (Verb verb = VERB_NONE; verb < VERB_COUNT; verb++) {
        const VerbInfo *info = verb_info(verb);
        if (info->not_allowed && info->stays_in != PHASE_OVER && key != 0 &&
            (key == info->key || key == info->alias))
            return (Action){ACTION_VERB, (int)verb};
    }
    return (Action){0};
}

static void play(Ui *ui, int cell)
{
    if (ui->view->game.phase == PHASE_OVER) // a stray click must not replace the result
        return;
    model_move(ui->model, cell);
    ui->cursor = cell;
    ui_reset_focus(ui);
}

static void take_suggested_level(Ui *ui)
{
    Level level = model_suggested_level(ui->model);
    if (level == LEVEL_UNKNOWN)
        return;
    Setup setup = setup_at_level(&ui->view->game, level, &ui->setup);
    ui->setup.level = level;
    last_choices_write((LastChoices){setup.rules, level});
    model_start(ui->model, &setup, NO_CELL);
    ui_open(ui, &GAME_PAGE);
}

static void act(Ui *ui, Action action)
{
    bool is_retry = analyses_have_bookmark(&ui->view->analyses);
    if (action.kind == ACTION_BACK && is_playing(ui) && !is_retry)
        ui_ask(ui, _("Leave this round?\nYou can resume it later."), (Action){LEAVE, 0});
    else if (action.kind == ACTION_BACK || action.kind == LEAVE)
        ui_leave_game(ui);
    else if (!ui_has_game(ui))
        return;
    else if (action.kind == ACTION_CELL)
        play(ui, action.value);
    else if (action.kind == TAKE_SUGGESTED_LEVEL)
        take_suggested_level(ui);
    else if (action.kind == ACTION_VERB && action.value == VERB_REVIEW)
        ui_open(ui, &REVIEW_PAGE);
    else if (action.kind == ACTION_VERB)
        model_do(ui->model, (Verb)action.value);
}

// The button that would make an offer becomes the one that accepts it, and must not keep the focus.
static void note_change(Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    Offer offer = snapshot_opponents_offer(game);
    if (offer != snapshot_opponents_offer(&seen) && offer != OFFER_NONE &&
        ui->dialog.kind == DIALOG_NONE)
        ui_reset_focus(ui);
    if (!snapshot_same_position(&seen, game)) {
        last_change = words_taken_back(&seen, game);
        if (!*last_change.text)
            last_change = words_move(game, game->moves.count - 1);
        phrase_add(&last_change, " ", words_lapsed_offer(&seen, game).text);
    }
    seen = *game;
}

static void open_page(Ui *ui, bool returning)
{
    (void)returning;
    note_change(ui);
}

static void on_model(Ui *ui, ModelEvent event)
{
    const Analysis *hint = &ui->view->analyses.hint;
    ui_follow_game(ui, event);
    note_change(ui);
    if (event != MODEL_HINT || !hint->known || ui_board_input(ui) != BODY_CURSOR)
        return;
    ui_tell(ui, ""); // or an older notice would stand in the hint's place
    ui->cursor = hint->best;
    ui_reset_focus(ui);
}

// The board

static void fill_picture(const Ui *ui, Picture *picture)
{
    const ModelView *view = ui->view;
    const Snapshot *game = &view->game;
    if (!ui_has_game(ui)) {
        ui_picture_setup(ui, picture);
        return;
    }
    memcpy(picture->cells, game->cells, sizeof picture->cells);
    picture->last_move = snapshot_last_move(game);
    picture->winning = game->winning_cells;
    picture->outlined_by = snapshot_is_my_turn(game) ? game->you : MARK_NONE;
    picture->is_hint = true;
    if (view->analyses.hint.known) {
        picture->recommended = view->analyses.hint.best;
        picture->lit = reason_cells(&view->analyses.hint.reason);
    }
    if (view->analyses.hint.known && !rules_have_digits(game->rules)) // 3x3 needs its digits
        analysis_markers(&view->analyses.hint, picture->markers);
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

static Rect indented(Rect row, int columns)
{
    return (Rect){row.x + columns, row.y, row.width - columns, row.height};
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

// The pointer stands left of `row`. In a narrow panel the name takes the next row.
static void draw_player(const Panel *panel, Rect row, const ModelView *view, Mark mark)
{
    const Snapshot *game = &view->game;
    const Player *player = &game->players[mark];
    Style side = board_side_style(panel->board, mark);
    Rect next_row = rect_row(row, 1);
    bool to_move = game->to_move == mark;
    if (to_move)
        canvas_put((Point){row.x - 2 + panel->narrow, row.y}, side, canvas_glyphs()->pointer);
    row = indented(row, board_draw_side(panel->board, (Point){row.x, row.y}, mark) + 1);
    Phrase score = snapshot_is_practice(game) ? phrase("-") : phrase("%" PRIu32, player->wins);
    int wins = canvas_text(row, ALIGN_RIGHT, STYLE_STRONG, score.text);
    row.width -= wins + 1;
    if (snapshot_has_clock(game)) {
        row.width -= wins == 1 && !panel->narrow; // the clocks stay in line up to 99 wins
        row.width -= draw_clock(row, view, mark, side);
    }
    Phrase name = words_player(game, mark);
    if (player->seated && !player->connected)
        name = phrase(_("%s (away)"), name.text);
    canvas_text(panel->narrow ? next_row : row, ALIGN_LEFT, to_move ? STYLE_STRONG : STYLE_PLAIN,
                name.text);
}

// The last move is on the board too, so its row is the first to give way to the buttons.
static void draw_score(Panel *panel, const ModelView *view)
{
    const Snapshot *game = &view->game;
    int player_rows = 1 + panel->narrow;
    int wanted = 2 * player_rows + 2 + panel->spacious;
    int height = clamp(panel_spare_rows(panel) - panel->spacious, 2 * player_rows + 1, wanted);
    Rect rows = rect_inset(panel_take(panel, height), panel->spacious, 0);
    rows = indented(rows, panel->spacious || panel->stacked ? 2 : 1);
    draw_player(panel, rect_row(rows, 0), view, MARK_X);
    if (rows.height > player_rows)
        draw_player(panel, rect_row(rows, player_rows), view, MARK_O);
    rows = rect_below(rows, 2 * player_rows);
    rows = indented(rows, panel->narrow ? 0 : board_side_width(panel->board) + 1);
    int last = snapshot_last_move(game);
    if (rows.height > 0 && snapshot_is_practice(game))
        canvas_text(rows, ALIGN_LEFT, STYLE_FAINT, _("Practice"));
    else if (rows.height > 0)
        draw_tally(rows, _("Draws"), phrase("%" PRIu32, game->draws).text);
    if (rows.height > 1 && last != NO_CELL)
        draw_tally(rect_row(rows, rows.height - 1), _("Last move"),
                   words_cell(game->rules, last).text);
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
    // Or a lost link would look like someone thinking.
    if (view->link == LINK_LOST && game->phase != PHASE_OVER)
        panel_headline(panel, STYLE_WARNING, _("Reconnecting..."));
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
    if (ui->view->analyses.hint.known)
        return words_hint(game, &ui->view->analyses.hint);
    if (game->phase == PHASE_PLAYING && analyses_are_pending(&ui->view->analyses))
        return phrase("%s", _("Looking for a good move..."));
    Phrase news = urgent_news(ui->view);
    if (game->phase == PHASE_OVER) {
        Phrase ending = words_ending(game);
        phrase_add(&ending, " ", news.text);
        phrase_add(&ending, " ", words_streak(game, model_suggested_level(ui->model)).text);
        return ending;
    }
    return *news.text ? news : last_change;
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
    else if (is_playing(ui) && view->link == LINK_UP) // no notice may hide it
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
    .key = verb_for_key,
    .status = add_status,
    .on_model = on_model,
};
