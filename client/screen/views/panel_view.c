#include "screen/views/views.h"

#include "game/clocks.h"
#include "game/words.h"
#include "screen/views/review_view.h"
#include "screen/views/widgets.h"

#include <inttypes.h>

enum {
    ROOMY_HEIGHT = 16, // from here on the panel has a frame and blank rows
    DETAIL_ROWS = 5,
    NAME_INDENT = 4, // a pointer and a mark, each with a space
};

// Hands out the panel's rows from the top.
typedef struct {
    Rect left; // what is still free
    bool roomy;
} Column;

static Rect take_rows(Column *column, int rows)
{
    Rect taken = column->left;
    taken.height = smaller(rows, taken.height);
    column->left = rect_below(column->left, taken.height);
    return taken;
}

static void take_gap(Column *column)
{
    take_rows(column, column->roomy);
}

static void draw_headline(Column *column, Style style, const char *text)
{
    take_gap(column); // level with the top of the board
    Rect room = take_rows(column, column->roomy ? 3 : 1);
    if (column->roomy) {
        canvas_grid(room, 1, 1, &canvas_glyphs()->thin,
                    style == STYLE_STRONG ? STYLE_FAINT : style);
        room = rect_inset(room, 1, 1);
    }
    canvas_text(room, ALIGN_CENTRE, style, text);
    take_gap(column);
}

// Its height does not depend on the text, so that the buttons below stay in place.
static void draw_detail(Column *column, int rows, const char *text)
{
    Rect room = take_rows(column, column->roomy ? DETAIL_ROWS : rows);
    canvas_paragraph(rect_inset(room, column->roomy, 0), ALIGN_LEFT, STYLE_PLAIN, text);
}

static Phrase describe_level(const Setup *setup)
{
    static const char *const DESCRIPTIONS[] = {
        [LEVEL_EASY] = N_("The computer plays mostly at random."),
        [LEVEL_CLASSIC] = N_("The computer sees one move ahead, and has no plan."),
        [LEVEL_HARD] = N_("The computer looks a few moves ahead."),
        [LEVEL_MASTER] = N_("The computer plays its best."),
    };
    Level named = level_named(setup->level);
    if (named == setup->level)
        return phrase("%s", _(DESCRIPTIONS[named]));
    if (rules_have_digits(setup->rules))
        return phrase(_("On 3x3 this level plays as %s."), words_level(named).text);
    return phrase(_("Level %d of 12, between %s and %s."), (int)setup->level,
                  words_level(named).text, words_level(level_step(named, 1, true)).text);
}

static const char *describe_two_players(const Ui *ui)
{
    switch (ui->focus.kind) {
    case ACTION_TOGETHER:
        return _("Take turns here, in this terminal.");
    case ACTION_LOBBY:
        return _("See who is playing, or use an invitation's code.");
    case ACTION_CLOCK:
        return _("Minutes for each, plus seconds for every move.");
    case ACTION_PRIVATE:
        return ui->setup.is_private ? _("The game is not listed. Its code is the only way in.")
                                    : _("The game is listed, for anyone to join or watch.");
    default:
        return _("Host, and someone joins from another terminal.");
    }
}

static Phrase goal_of(Rules rules)
{
    return phrase(rules.exact ? _("Get exactly %d in a row") : _("Get %d in a row to win"),
                  rules.in_a_row);
}

// The description gives way to the buttons.
static void draw_start(Column *column, const Ui *ui)
{
    bool is_start = ui->page == PAGE_START;
    draw_headline(column, STYLE_STRONG,
                  is_start ? goal_of(ui->setup.rules).text : _("Two players"));
    int rows = 2 + column->roomy;
    if (column->left.height < rows + menu_of_page(ui).count)
        return;
    Rect room = rect_inset(take_rows(column, rows), column->roomy, 0);
    Phrase level = describe_level(&ui->setup);
    const char *text = is_start ? level.text : describe_two_players(ui);
    if (canvas_paragraph_height(room.width, text) <= room.height)
        canvas_paragraph(room, ALIGN_LEFT, STYLE_FAINT, text);
}

static void draw_tally(Rect row, Style style, const char *label, const char *value)
{
    row.width -= canvas_text(row, ALIGN_RIGHT, STYLE_STRONG, value) + 1;
    canvas_text(row, ALIGN_LEFT, style, label);
}

static Rect indented(Rect row)
{
    return (Rect){row.x + NAME_INDENT, row.y, row.width - NAME_INDENT, row.height};
}

// Returns the columns used, at the right of `row`. The clock that runs stands out.
static int draw_clock(Rect row, const ModelView *view, Mark mark)
{
    Style style = mark == MARK_X ? STYLE_X_WINS : STYLE_O_WINS;
    if (view->game.to_move != mark)
        style = STYLE_PLAIN;
    else if (view->countdowns.is_short_of_time)
        style = STYLE_WARNING_SELECTED;
    Phrase time = words_time(view->countdowns.clock_seconds[mark]);
    return canvas_text(row, ALIGN_RIGHT, style, phrase(" %s ", time.text).text);
}

static void draw_player(Rect row, const ModelView *view, Mark mark)
{
    const Snapshot *game = &view->game;
    const Player *player = &game->players[mark];
    bool to_move = game->to_move == mark;
    if (to_move)
        canvas_put((Point){row.x, row.y}, theme_of_mark(mark), canvas_glyphs()->pointer);
    canvas_put((Point){row.x + 2, row.y}, theme_of_mark(mark), words_mark(mark));
    Phrase name = words_player(game, mark);
    if (player->seated && !player->connected)
        name = phrase(_("%s (away)"), name.text);
    row = indented(row);
    int wins = canvas_text(row, ALIGN_RIGHT, STYLE_STRONG, phrase("%" PRIu32, player->wins).text);
    row.width -= wins + 1;
    if (snapshot_has_clock(game)) {
        row.width -= wins == 1; // the clocks stay in line up to 99 wins
        row.width -= draw_clock(row, view, mark);
    }
    canvas_text(row, ALIGN_LEFT, to_move ? STYLE_STRONG : STYLE_PLAIN, name.text);
}

static void draw_game(Column *column, const Ui *ui)
{
    enum { SCORE_ROWS = 3 };
    const ModelView *view = ui->view;
    const Snapshot *game = &view->game;
    Mark leading = game->phase == PHASE_OVER ? game->winner : game->to_move;
    // Or a lost link would look like someone thinking.
    if (view->link == LINK_LOST && game->phase != PHASE_OVER)
        draw_headline(column, STYLE_WARNING, _("Reconnecting..."));
    else
        draw_headline(column, theme_of_mark(leading), words_state(game).text);

    // The board shows the last move too, so its row gives way to the buttons.
    bool has_room = column->left.height > SCORE_ROWS + menu_of_page(ui).count;
    Rect rows = take_rows(column, SCORE_ROWS + has_room + column->roomy);
    rows = rect_inset(rows, column->roomy, 0);
    if (!column->roomy) // the name needs the pointer's place more
        rows = (Rect){rows.x - 1, rows.y, rows.width + 1, rows.height};
    draw_player(rect_row(rows, 0), view, MARK_X);
    draw_player(rect_row(rows, 1), view, MARK_O);
    draw_tally(indented(rect_row(rows, 2)), STYLE_FAINT, _("Draws"),
               phrase("%" PRIu32, game->draws).text);
    int last = snapshot_last_move(game);
    if (last != NO_CELL && has_room)
        draw_tally(indented(rect_row(rows, rows.height - 1)), STYLE_FAINT, _("Last move"),
                   words_cell(game->rules, last).text);
}

static void draw_review(Column *column, const Ui *ui, Targets *targets)
{
    enum { FEWEST_ROWS = 3, MOST_ROWS = 9 };
    draw_headline(column, theme_of_mark(review_view_colour(ui)), review_view_headline(ui).text);
    if (column->roomy) // the graph needs the headline's gap more
        column->left = rect_below(column->left, -1);
    int spare = column->left.height - column->roomy - menu_of_page(ui).count;
    Rect room = take_rows(column, clamp(spare, FEWEST_ROWS, MOST_ROWS));
    review_view_detail(ui, rect_inset(room, column->roomy, 0), targets);
}

// Where not all fit, those around the focused one do, and a last button leads to the next few.
static void draw_some_buttons(Column *column, const Ui *ui, const Menu *menu, Targets *targets)
{
    int at_once = larger(1, column->left.height - 1);
    int focused = menu_find(menu, ui->focus);
    int first = larger(0, focused) / at_once * at_once;
    int next = first + at_once < menu->count ? first + at_once : 0;
    for (int i = first; i < first + at_once; i++) {
        Rect row = take_rows(column, 1);
        if (i < menu->count)
            widgets_button(ui, &menu->buttons[i], row, targets);
    }
    const Button more = {.action = {ACTION_FOCUS, next - focused}, .label = _("More")};
    if (column->left.height > 0)
        widgets_button(ui, &more, take_rows(column, 1), targets);
}

static void draw_buttons(Column *column, const Ui *ui, Targets *targets)
{
    Menu menu = menu_of_page(ui);
    bool spaced = !ui_is_choosing(ui) && column->roomy && column->left.height >= 2 * menu.count - 1;
    int spare = column->left.height - menu.count;
    if (spare < 0) {
        draw_some_buttons(column, ui, &menu, targets);
        return;
    }
    for (int i = 0; i < menu.count; i++) {
        if (menu.buttons[i].begins_group && spare-- > 0)
            take_gap(column);
        widgets_button(ui, &menu.buttons[i], take_rows(column, 1 + spaced), targets);
    }
}

void panel_view(const Ui *ui, Rect room, Targets *targets)
{
    Column column = {room, room.height >= ROOMY_HEIGHT};
    if (ui_is_choosing(ui)) {
        draw_start(&column, ui);
    } else if (ui->page == PAGE_WHO_FIRST) {
        draw_headline(&column, STYLE_STRONG, words_who_goes_first());
        draw_detail(&column, 3, _("Play any cell to go first yourself."));
    } else if (!ui_has_game(ui)) {
        draw_headline(&column, STYLE_STRONG, _("One moment..."));
    } else if (ui->page == PAGE_REVIEW) {
        draw_review(&column, ui, targets);
    } else {
        draw_game(&column, ui);
    }
    take_gap(&column);
    draw_buttons(&column, ui, targets);
}
