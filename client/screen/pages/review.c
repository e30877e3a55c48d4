// Stepping through a finished round.

#include "game/review_words.h"
#include "game/words.h"
#include "screen/board.h"
#include "screen/decoder.h"
#include "screen/help.h"
#include "screen/widgets.h"

#include <stdlib.h>

enum { STEP = ACTION_OWN, GO_TO_PLY, NEXT_MISTAKE, SHOW_WIN, TRY_AGAIN };

static struct {
    int ply;              // the board is shown before this move
    bool seeking_mistake; // it opens on the first mistake, unless the player steps first
    bool showing_win;
} shown;

// Actions

static void go_to(const Ui *ui, int ply)
{
    shown.seeking_mistake = shown.showing_win = false;
    shown.ply = clamp(ply, 0, ui->view->game.moves.count);
}

// Searches on from the move shown, and round to the start.
static void go_to_next_mistake(const Ui *ui)
{
    const Review *review = &ui->view->analyses.review;
    Mistakes mistakes = mistakes_pick(review);
    for (int step = 1; step <= review->moves.count + 1; step++) {
        int ply = (shown.ply + step) % (review->moves.count + 1);
        if (mistakes.at[ply] != MISTAKE_NONE) {
            go_to(ui, ply);
            return;
        }
    }
}

// The review fills in from the end, so until the player steps, the page follows it backwards.
static void seek_mistake(const Ui *ui)
{
    const Review *review = &ui->view->analyses.review;
    if (!shown.seeking_mistake)
        return;
    int ply = mistakes_first(review, ui->view->game.you);
    if (ply != NO_PLY)
        shown.ply = ply;
    else
        shown.ply = review_is_complete(review) ? 0 : ui->view->game.moves.count;
}

static void toggle_win(Ui *ui)
{
    shown.seeking_mistake = false;
    if (review_win(&ui->view->analyses.review, shown.ply).winner != MARK_NONE)
        shown.showing_win = !shown.showing_win;
    else
        ui_tell(ui, _("No forced win is known from here."));
}

static void try_again(Ui *ui)
{
    Setup setup = review_retry(&ui->view->game, shown.ply, &ui->setup);
    if (model_is_busy(ui->model))
        return;
    model_start(ui->model, &setup, NO_CELL);
    ui_open(ui, &GAME_PAGE);
}

static void go_back(Ui *ui)
{
    if (shown.showing_win) {
        shown.showing_win = false;
    } else if (snapshot_is_record(&ui->view->game)) {
        ui_leave_game(ui);
    } else {
        model_stop_review(ui->model);
        ui_open(ui, &GAME_PAGE);
    }
}

static void open_page(Ui *ui, bool returning)
{
    model_do(ui->model, VERB_REVIEW);
    if (returning)
        return;
    shown.seeking_mistake = true;
    shown.showing_win = false;
    seek_mistake(ui);
}

static void on_model(Ui *ui, ModelEvent event)
{
    ui_follow_game(ui, event);
    if (event == MODEL_REVIEW)
        seek_mistake(ui);
}

static void buttons(const Ui *ui, Menu *menu)
{
    (void)ui;
    menu_add(menu, (Action){STEP, 1}, _("Next move"), 'l')->repeats = true;
    menu_add(menu, (Action){STEP, -1}, _("Previous move"), 'h')->repeats = true;
    menu_add(menu, (Action){NEXT_MISTAKE, 0}, _("Next mistake"), 'm');
    menu_add(menu, (Action){SHOW_WIN, 0}, shown.showing_win ? _("Hide the win") : _("Show the win"),
             '*')
        ->alias = 'w';
    menu_add(menu, (Action){TRY_AGAIN, 0}, _("Try again from here"), '!')->alias = 't';
    menu_add(menu, (Action){ACTION_BACK, 0}, _("Back"), ESCAPE);
}

static void act(Ui *ui, Action action)
{
    if (action.kind == STEP || action.kind == ACTION_HORIZONTAL)
        go_to(ui, shown.ply + action.value);
    else if (action.kind == ACTION_JUMP)
        go_to(ui, action.value * WIRE_MAX_CELLS);
    else if (action.kind == GO_TO_PLY)
        go_to(ui, action.value);
    else if (action.kind == NEXT_MISTAKE)
        go_to_next_mistake(ui);
    else if (action.kind == SHOW_WIN)
        toggle_win(ui);
    else if (action.kind == TRY_AGAIN)
        try_again(ui);
    else if (action.kind == ACTION_BACK)
        go_back(ui);
}

static void add_help(const Ui *ui, Help *help)
{
    (void)ui;
    help_add(help, _("Arrows, h, l"), _("step through the moves"));
    help_add(help, "Home, End", _("go to the first move, or the end"));
    help_add(help, "m", _("go to the next mistake"));
    help_add(help, "*", _("show how the win goes"));
    help_add(help, "!", _("play the computer from here"));
    help->note =
        phrase("%s", _("The move under discussion is framed, and * is a better one. + wins, "
                       "= draws, - loses and ! may hold. Numbers show how the win goes. In "
                       "the graph, ? is a mistake."));
}

// The board

static bool is_past_last_move(const Ui *ui)
{
    return shown.ply >= ui->view->game.moves.count;
}

static ForcedWin shown_win(const Ui *ui)
{
    return shown.showing_win ? review_win(&ui->view->analyses.review, shown.ply) : (ForcedWin){0};
}

static void picture_position(Picture *picture, const Snapshot *game, int ply)
{
    snapshot_board_at(game, ply, picture->cells);
    if (ply > 0)
        picture->last_move = game->moves.items[ply - 1];
}

static void picture_move(Picture *picture, const Snapshot *game, const Review *review, int ply)
{
    const Analysis *position = review_position(review, ply);
    picture_position(picture, game, ply);
    picture->outlined = game->moves.items[ply];
    picture->outlined_by = mark_of_ply(ply);
    // A large cell has space to say what the move was worth. Among many cells it must be a stone.
    if (!rules_have_digits(game->rules)) {
        picture->cells[picture->outlined] = mark_of_ply(ply);
        picture->last_move = NO_CELL;
    }
    if (!position)
        return;
    analysis_markers(position, picture->markers);
    if (mistake_has_better_move(mistakes_at(review, ply)))
        picture->recommended = position->best;
}

static void fill_picture(const Ui *ui, Picture *picture)
{
    const Snapshot *game = &ui->view->game;
    ForcedWin win = shown_win(ui);
    if (win.winner != MARK_NONE) {
        picture_position(picture, game, win.ply);
        picture_add_line(picture, win.line, mark_of_ply(win.ply));
    } else if (is_past_last_move(ui)) {
        picture_position(picture, game, game->moves.count);
        picture->winning = game->winning_cells;
    } else {
        picture_move(picture, game, &ui->view->analyses.review, shown.ply);
    }
}

// The graph of the chances, from left to right: X's lead above the axis, O's below. The axis shows
// the mistakes, and the move under discussion.

enum { LABEL_WIDTH = 2, GRAPH_ROWS = 5, GRAPH_MIN_ROWS = 3 };

// Half a row that stands on the axis, half a row that hangs from it, and a whole row.
static const wchar_t BARS[][4] = {
    [BRUSH_HALF_BLOCKS] = L"▄▀█", [BRUSH_BRAILLE] = L"⣤⠛⣿", [BRUSH_LETTERS] = L".':"};

// The moves that one column stands for: several in a long round.
typedef struct {
    int first;
    int last;
} Span;

static Span span_of(int column, int width, int move_count)
{
    int first = column * move_count / width;
    return (Span){first, larger(first, (column + 1) * move_count / width - 1)};
}

static void draw_bar(Point axis, int rows, int chance_of_x)
{
    const wchar_t *bars = BARS[canvas_glyphs()->brush];
    bool x_leads = chance_of_x > CHANCE_EVEN;
    int halves = (2 * rows * abs(chance_of_x - CHANCE_EVEN) + CHANCE_EVEN / 2) / CHANCE_EVEN;
    for (int row = 1; halves > 0; row++, halves -= 2)
        canvas_character((Point){axis.x, x_leads ? axis.y - row : axis.y + row},
                         x_leads ? STYLE_X : STYLE_O, bars[halves > 1 ? 2 : !x_leads]);
}

// The move that a column shows: the one under discussion, or else a mistake, or else its last.
static int ply_of(Span span, const Mistakes *mistakes)
{
    if (shown.ply >= span.first && shown.ply <= span.last)
        return shown.ply;
    int ply = span.first;
    while (ply < span.last && !mistake_has_better_move(mistakes->at[ply]))
        ply++;
    return ply;
}

// `area` has an odd number of rows. A click on a move goes to it.
static void draw_graph(Ui *ui, const Review *review, Rect area)
{
    Mistakes mistakes = mistakes_pick(review);
    int rows = area.height / 2;
    int width = area.width - LABEL_WIDTH;
    if (review->moves.count == 0)
        return;
    canvas_put((Point){area.x, area.y}, STYLE_X, "X");
    canvas_put((Point){area.x, area.y + area.height - 1}, STYLE_O, "O");
    for (int column = 0, previous = NO_PLY; column < width; column++) {
        int ply = ply_of(span_of(column, width, review->moves.count), &mistakes);
        int chance = review_chance(review, ply + 1, MARK_X);
        Point axis = {area.x + LABEL_WIDTH + column, area.y + rows};
        bool is_mistake = ply != previous && mistake_has_better_move(mistakes.at[ply]);
        const char *stroke =
            chance == NO_CHANCE_KNOWN ? canvas_glyphs()->empty_cell : canvas_glyphs()->thin.across;
        Style style = is_mistake ? STYLE_WARNING : STYLE_FAINT;
        canvas_put(axis, ply == shown.ply ? STYLE_SELECTED : style, is_mistake ? "?" : stroke);
        if (chance != NO_CHANCE_KNOWN)
            draw_bar(axis, rows, chance);
        ui_add_target(ui, (Target){{axis.x, area.y, 1, area.height}, {GO_TO_PLY, ply}, false});
        previous = ply;
    }
}

// The panel and the status line

static Phrase describe_move(const Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    const Review *review = &ui->view->analyses.review;
    if (is_past_last_move(ui))
        return words_ending(game);
    Phrase text = words_move(game, shown.ply);
    phrase_add(&text, "\n", words_evaluation(review, shown.ply).text);
    return text;
}

static void draw_panel(Ui *ui, Panel *panel)
{
    enum { TEXT_ROWS = 3, MOST_ROWS = 9 };
    const Snapshot *game = &ui->view->game;
    const Review *review = &ui->view->analyses.review;
    if (is_past_last_move(ui))
        panel_headline(panel, board_side_style(panel->board, game->winner), words_state(game).text);
    else
        panel_headline(panel, board_side_style(panel->board, mark_of_ply(shown.ply)),
                       phrase(_("Move %d of %d"), shown.ply + 1, game->moves.count).text);
    if (panel->spacious) // the graph needs the headline's gap more
        panel->free = rect_below(panel->free, -1);
    int rows = clamp(panel_spare_rows(panel) - panel->spacious, TEXT_ROWS, MOST_ROWS);
    Rect area = rect_inset(panel_take(panel, rows), panel->spacious, 0);
    int spare = area.height - TEXT_ROWS;
    if (spare >= GRAPH_MIN_ROWS && review_has_chances(review)) {
        Rect graph = {area.x, area.y, area.width,
                      spare >= GRAPH_ROWS ? GRAPH_ROWS : GRAPH_MIN_ROWS};
        draw_graph(ui, review, graph);
        area = rect_below(area, graph.height);
    }
    canvas_paragraph(area, ALIGN_LEFT, STYLE_PLAIN, describe_move(ui).text);
}

static Phrase review_news(const Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    const Review *review = &ui->view->analyses.review;
    ForcedWin win = shown_win(ui);
    if (win.winner != MARK_NONE)
        return words_win(game->rules, win);
    Phrase news = words_mistake(game, review, shown.ply, mistakes_at(review, shown.ply));
    if (*news.text && review_verdict(review, shown.ply) == VERDICT_LOSS)
        phrase_add(&news, " ", words_saving_cells(game->rules, &review->positions[shown.ply]).text);
    if (analyses_are_pending(&ui->view->analyses))
        phrase_add(&news, " ", words_review_progress(review).text);
    if (!*news.text && review->judged > 0 && review_is_complete(review) &&
        mistakes_pick(review).count == 0)
        return phrase("%s", words_no_mistake(review));
    return news;
}

// A notice must not hide the mistake.
static void add_status(const Ui *ui, Status *status)
{
    phrase_add(&status->text, " ", review_news(ui).text);
}

const Page REVIEW_PAGE = {
    .buttons = buttons,
    .act = act,
    .picture = fill_picture,
    .draw_panel = draw_panel,
    .open = open_page,
    .status = add_status,
    .help = add_help,
    .on_model = on_model,
    .panel_fit = PANEL_WIDE,
    .arrows = N_("step"),
};
