// The review of a finished round, which is also the analysis board.

#include "screen/board.h"
#include "screen/decoder.h"
#include "screen/help.h"
#include "screen/widgets.h"
#include "text/language.h"
#include "words/game.h"
#include "words/study.h"

#include <stdlib.h>

enum { GO_TO_ROUND = ACTION_OWN, GO_TO_PLY, SHOW_LINE }; // the first leaves a variation

// Which line is laid out on the board: one of these, or a candidate's by its place.
enum { NO_LINE = -2, WINNING_LINE = -1 };

static struct {
    bool seeking_mistake; // it opens on the decisive mistake, unless the player steps first
    bool numbered;
    int line;
} shown;

static const AnalysisBoard *board_of(const Ui *ui)
{
    return &ui->view->analyses.board;
}

static const Review *review_of(const Ui *ui)
{
    return &ui->view->analyses.review;
}

static BestMoves candidates_of(const Ui *ui)
{
    return analysis_board_candidates(board_of(ui), review_of(ui));
}

static bool in_variation(const Ui *ui)
{
    return analysis_board_in_variation(board_of(ui));
}

// The round's move that is under discussion: the one that follows the board's position.
static int discussed_ply(const Ui *ui)
{
    int ply = board_of(ui)->ply;
    return !in_variation(ui) && ply < ui->view->game.moves.count ? ply : NO_PLY;
}

static ForcedWin known_win(const Ui *ui)
{
    return in_variation(ui) ? (ForcedWin){0} : review_win(review_of(ui), board_of(ui)->ply);
}

// Actions

static void take_over(void)
{
    shown.seeking_mistake = false;
    shown.line = NO_LINE;
}

static void go_to(const Ui *ui, int ply)
{
    take_over();
    model_go_to(ui->model, ply);
}

static void step(const Ui *ui, int plies)
{
    take_over();
    model_step(ui->model, plies);
}

static void go_to_next_mistake(Ui *ui)
{
    int ply = mistakes_next(review_of(ui), smaller(board_of(ui)->ply, board_of(ui)->branch));
    if (ply != NO_PLY)
        go_to(ui, ply);
    else
        ui_tell(ui, _("No mistake is known."));
}

// The review fills in from the end, so until the player steps, the page follows it backwards.
static void seek_mistake(const Ui *ui)
{
    const Review *review = review_of(ui);
    int ply = mistakes_decisive(review, ui->view->game.you);
    if (ply == NO_PLY)
        ply = review_is_complete(review) ? 0 : ui->view->game.moves.count;
    model_go_to(ui->model, ply);
}

static void toggle_line(Ui *ui, int line)
{
    shown.seeking_mistake = false;
    if (line == shown.line)
        shown.line = NO_LINE;
    else if (line == WINNING_LINE || line < candidates_of(ui).count)
        shown.line = line;
    else
        ui_tell(ui, _("No line is known from here."));
}

// The win if there is one, and otherwise each candidate's line in turn.
static void show_next_line(Ui *ui)
{
    if (shown.line == NO_LINE)
        toggle_line(ui, known_win(ui).winner != MARK_NONE ? WINNING_LINE : 0);
    else if (shown.line != WINNING_LINE && shown.line + 1 < candidates_of(ui).count)
        shown.line++;
    else
        shown.line = NO_LINE;
}

static void try_again(Ui *ui)
{
    if (model_is_busy(ui->model))
        return;
    if (!snapshot_is_record(&ui->view->game)) // its review will come back as a record's
        ui->came_from = &START_PAGE;
    model_try_again(ui->model, &ui->setup);
    ui_open(ui, &GAME_PAGE);
}

static void go_back(Ui *ui)
{
    if (shown.line != NO_LINE) {
        shown.line = NO_LINE;
    } else if (in_variation(ui) && ui->view->game.moves.count > 0) {
        go_to(ui, board_of(ui)->branch);
    } else if (snapshot_is_record(&ui->view->game)) {
        ui_leave_game(ui);
    } else {
        model_stop_review(ui->model);
        ui_open(ui, &GAME_PAGE);
    }
}

static void run_verb(Ui *ui, Verb verb)
{
    if (verb == VERB_NEXT || verb == VERB_PREVIOUS) {
        step(ui, verb == VERB_NEXT ? 1 : -1);
    } else if (verb == VERB_MISTAKE) {
        go_to_next_mistake(ui);
    } else if (verb == VERB_SOLUTION) {
        show_next_line(ui);
    } else if (verb == VERB_NUMBERS) {
        shown.numbered = !shown.numbered;
    } else if (verb == VERB_TRY) {
        try_again(ui);
    } else if (verb == VERB_PRACTICE) {
        model_practice_mistakes(ui->model);
        ui_open(ui, &PRACTICE_PAGE);
    }
}

static void act(Ui *ui, Action action)
{
    if (action.kind == ACTION_VERB) {
        run_verb(ui, (Verb)action.value);
    } else if (action.kind == ACTION_HORIZONTAL) {
        step(ui, action.value);
    } else if (action.kind == ACTION_JUMP) {
        step(ui, action.value * WIRE_MAX_CELLS);
    } else if (action.kind == GO_TO_ROUND) {
        go_to(ui, action.value);
    } else if (action.kind == GO_TO_PLY) {
        step(ui, action.value - board_of(ui)->ply);
    } else if (action.kind == SHOW_LINE) {
        toggle_line(ui, action.value);
    } else if (action.kind == ACTION_CELL) {
        take_over();
        model_vary(ui->model, action.value);
    } else if (action.kind == ACTION_BACK) {
        go_back(ui);
    }
}

// The board is open already if the player asked for a place on it.
static void open_page(Ui *ui, bool returning)
{
    (void)returning;
    shown.line = NO_LINE;
    shown.seeking_mistake = !board_of(ui)->is_open;
    if (ui->view->game.moves.count > 0)
        model_do(ui->model, VERB_REVIEW);
    if (shown.seeking_mistake)
        seek_mistake(ui);
}

static void on_model(Ui *ui, ModelEvent event)
{
    if (event == MODEL_REVIEW && shown.seeking_mistake)
        seek_mistake(ui);
    ui_follow_game(ui, event);
}

static Button *add_verb(Menu *menu, Verb verb, const char *label)
{
    Button *button = menu_add(menu, (Action){ACTION_VERB, (int)verb}, label, verb_info(verb)->key);
    button->alias = verb_info(verb)->alias;
    return button;
}

static const char *line_label(const Ui *ui)
{
    if (shown.line == NO_LINE)
        return known_win(ui).winner != MARK_NONE ? _("Show the win") : _("Show the line");
    if (shown.line == WINNING_LINE)
        return _("Hide the win");
    return shown.line + 1 < candidates_of(ui).count ? _("Next line") : _("Hide the line");
}

static void buttons(const Ui *ui, Menu *menu)
{
    bool has_round = ui->view->game.moves.count > 0;
    add_verb(menu, VERB_NEXT, _("Next move"))->repeats = true;
    add_verb(menu, VERB_PREVIOUS, _("Previous move"))->repeats = true;
    if (has_round)
        add_verb(menu, VERB_MISTAKE, _("Next mistake"));
    add_verb(menu, VERB_SOLUTION, line_label(ui));
    add_verb(menu, VERB_TRY, has_round ? _("Try again from here") : _("Play from here"));
    if (has_round)
        add_verb(menu, VERB_PRACTICE, _("Practice mistakes"));
    add_verb(menu, VERB_NUMBERS, shown.numbered ? _("Hide numbers") : _("Move numbers"));
    menu_add(menu, (Action){ACTION_BACK, 0},
             has_round && in_variation(ui) ? _("Back to the game") : _("Back"), ESCAPE);
}

// The arrows step, so there is no cursor: a move is clicked or typed.
static BodyInput body_input(const Ui *ui)
{
    (void)ui;
    return BODY_TYPING;
}

static void add_help(const Ui *ui, Help *help)
{
    (void)ui;
    static const Verb VERBS[] = {VERB_MISTAKE, VERB_SOLUTION, VERB_TRY, VERB_PRACTICE,
                                 VERB_NUMBERS};
    help_add(help, _("Arrows, < >"), _("step through the moves"));
    help_add(help, _("Click, b2"), _("start a variation, or go on with it"));
    help_add(help, "Home, End", _("go to the first move, or the end"));
    for (size_t i = 0; i < COUNT_OF(VERBS); i++)
        help_add_verb(help, VERBS[i]);
    help->note = phrase(
        "%s", _("The move under discussion is framed, and A, B and C are the best choices for it. "
                "+ wins, = draws, - loses and ! may hold. Lit cells show the reason. In the "
                "graph, ? is a mistake."));
}

// The board

static void picture_moves(Picture *picture, const CellList *moves, int count)
{
    for (int ply = 0; ply < count; ply++)
        picture->cells[moves->items[ply]] = mark_of_ply(ply);
    if (count > 0)
        picture->last_move = moves->items[count - 1];
    if (shown.numbered)
        picture_number(picture, moves, count);
}

static void picture_discussed_move(const Ui *ui, Picture *picture, int ply)
{
    const Snapshot *game = &ui->view->game;
    const Analysis *position = review_position(review_of(ui), ply);
    // A large cell has space to say what the move was worth. Among many cells it must be a stone.
    if (!rules_have_digits(game->rules)) {
        picture_moves(picture, &game->moves, ply + 1);
        picture->last_move = NO_CELL;
    }
    picture->outlined = game->moves.items[ply];
    picture->outlined_by = mark_of_ply(ply);
    if (!position)
        return;
    analysis_markers(position, picture->markers);
    if (mistake_has_better_move(mistakes_at(review_of(ui), ply))) {
        picture->recommended = position->best;
        picture->lit = reason_cells(mistakes_reason(review_of(ui), ply));
    }
}

static void picture_position(const Ui *ui, Picture *picture, const BestMoves *candidates)
{
    const AnalysisBoard *board = board_of(ui);
    picture_moves(picture, &board->line, board->ply);
    picture->winning = analysis_board_position(board)->winning_cells;
    for (int i = 0; i < candidates->count; i++)
        picture->candidates.items[picture->candidates.count++] = candidates->items[i].cell;
    if (discussed_ply(ui) != NO_PLY)
        picture_discussed_move(ui, picture, discussed_ply(ui));
    else if (candidates->count > 0)
        picture->lit = reason_cells(&candidates->items[0].reason);
}

static void fill_picture(const Ui *ui, Picture *picture)
{
    const AnalysisBoard *board = board_of(ui);
    BestMoves candidates = candidates_of(ui);
    ForcedWin win = known_win(ui);
    if (shown.line == WINNING_LINE && win.winner != MARK_NONE) {
        picture_moves(picture, &board->line, win.ply);
        picture_add_line(picture, win.line, mark_of_ply(win.ply));
    } else if (shown.line >= 0 && shown.line < candidates.count) {
        picture_moves(picture, &board->line, board->ply);
        picture_add_line(picture, &candidates.items[shown.line].line, mark_of_ply(board->ply));
    } else {
        picture_position(ui, picture, &candidates);
    }
    if (!entry_is_empty(&ui->entry)) {
        picture->outlined = ui->cursor;
        picture->outlined_by = mark_of_ply(board->ply);
    }
}

// The graph of the chances, from left to right: X's lead above the axis, O's below. The axis shows
// the mistakes, and the move under discussion.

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

static void draw_bar(const BoardLayout *layout, Point axis, int rows, int chance_of_x)
{
    const wchar_t *bars = BARS[canvas_glyphs()->brush];
    bool x_leads = chance_of_x > CHANCE_EVEN;
    // In the text's own colour, a bar would pass for one side's stones.
    Style style = layout->boxed ? board_side_style(layout, x_leads ? MARK_X : MARK_O) : STYLE_FAINT;
    int halves = (2 * rows * abs(chance_of_x - CHANCE_EVEN) + CHANCE_EVEN / 2) / CHANCE_EVEN;
    for (int row = 1; halves > 0; row++, halves -= 2)
        canvas_character((Point){axis.x, x_leads ? axis.y - row : axis.y + row}, style,
                         bars[halves > 1 ? 2 : !x_leads]);
}

// The move that a column shows: the one under discussion, or else a mistake, or else its last.
static int ply_of(Span span, const Mistakes *mistakes, int current)
{
    if (current >= span.first && current <= span.last)
        return current;
    int ply = span.first;
    while (ply < span.last && !mistake_has_better_move(mistakes->at[ply]))
        ply++;
    return ply;
}

// A rule joins each side's sign to the axis, so that neither reads as a heading.
static void draw_graph_labels(const BoardLayout *layout, Rect area)
{
    int axis = area.y + area.height / 2;
    for (int y = area.y; y < area.y + area.height; y++)
        canvas_put((Point){area.x + board_side_width(layout), y}, STYLE_FAINT,
                   y == axis ? canvas_glyphs()->thin.joints[1][0] : canvas_glyphs()->thin.down);
    board_draw_side(layout, (Point){area.x, axis - 1}, MARK_X);
    board_draw_side(layout, (Point){area.x, axis + 1}, MARK_O);
}

// `area` has an odd number of rows. A click on a move goes to it.
static void draw_graph(Ui *ui, const BoardLayout *layout, Rect area)
{
    const Review *review = review_of(ui);
    Mistakes mistakes = mistakes_pick(review);
    int current = smaller(board_of(ui)->ply, board_of(ui)->branch);
    int rows = area.height / 2;
    int indent = board_side_width(layout) + 1;
    int width = area.width - indent;
    draw_graph_labels(layout, area);
    for (int column = 0, previous = NO_PLY; column < width; column++) {
        int ply = ply_of(span_of(column, width, review->moves.count), &mistakes, current);
        int chance = review_chance(review, ply + 1, MARK_X);
        Point axis = {area.x + indent + column, area.y + rows};
        bool is_mistake = ply != previous && mistake_has_better_move(mistakes.at[ply]);
        const char *stroke =
            chance == NO_CHANCE_KNOWN ? canvas_glyphs()->empty_cell : canvas_glyphs()->thin.across;
        Style style = is_mistake ? STYLE_WARNING : STYLE_FAINT;
        canvas_put(axis, ply == current ? STYLE_SELECTED : style, is_mistake ? "?" : stroke);
        if (chance != NO_CHANCE_KNOWN)
            draw_bar(layout, axis, rows, chance);
        ui_add_target(ui, (Target){{axis.x, area.y, 1, area.height}, {GO_TO_ROUND, ply}, false});
        previous = ply;
    }
}

// The best moves, and the list of moves

enum { GAP = 2 };

static Phrase short_value(const Candidate *candidate)
{
    int moves = (candidate->value.plies + 1) / 2;
    switch (candidate->value.verdict) {
    case VERDICT_WIN:
        return phrase(_("win in %d"), moves);
    case VERDICT_LOSS:
        return phrase(_("loss in %d"), moves);
    case VERDICT_DRAW:
        return phrase("%s", _("draw"));
    default:
        return candidate->chance == NO_CHANCE_KNOWN ? (Phrase){""}
                                                    : phrase("~%d%%", candidate->chance);
    }
}

static Phrase candidate_head(Rules rules, const BestMoves *candidates, int place, bool aligned)
{
    const Candidate *candidate = &candidates->items[place];
    return phrase("%c %-*s %s", 'A' + place, aligned && rules.height > 9 ? 3 : 2,
                  words_cell(rules, candidate->cell).text, short_value(candidate).text);
}

// As many whole cells of the line as fit.
static Phrase candidate_tail(Rules rules, const Candidate *candidate, int width)
{
    Phrase tail = {""};
    for (int i = 1; i < candidate->line.count; i++) {
        Phrase longer = tail;
        phrase_add(&longer, " ", words_cell(rules, candidate->line.items[i]).text);
        if (language_width(longer.text) > width)
            break;
        tail = longer;
    }
    return tail;
}

// Without their lines, for a panel that has one row to spare.
static void draw_candidates_in_row(Ui *ui, Rect row, const BestMoves *candidates)
{
    for (int i = 0; i < candidates->count; i++) {
        Phrase head = candidate_head(ui->view->game.rules, candidates, i, false);
        Rect place = {row.x, row.y, language_width(head.text), 1};
        if (place.width > row.width)
            return;
        canvas_text(place, ALIGN_LEFT, i == shown.line ? STYLE_SELECTED : STYLE_STRONG, head.text);
        ui_add_target(ui, (Target){place, {SHOW_LINE, i}, false});
        row.x += place.width + GAP;
        row.width -= place.width + GAP;
    }
}

// A click on one lays its line out on the board.
static void draw_candidates(Ui *ui, Rect area)
{
    Rules rules = ui->view->game.rules;
    const Position *position = analysis_board_position(board_of(ui));
    BestMoves candidates = candidates_of(ui);
    if (area.height == 1 && candidates.count > 0) {
        draw_candidates_in_row(ui, area, &candidates);
        return;
    }
    int count = smaller(candidates.count, area.height);
    int indent = 0;
    for (int i = 0; i < count; i++)
        indent =
            larger(indent, language_width(candidate_head(rules, &candidates, i, true).text) + GAP);
    for (int i = 0; i < count; i++) {
        Rect row = rect_row(area, i);
        canvas_text(row, ALIGN_LEFT, i == shown.line ? STYLE_SELECTED : STYLE_STRONG,
                    candidate_head(rules, &candidates, i, true).text);
        canvas_put((Point){row.x + indent, row.y}, STYLE_FAINT,
                   candidate_tail(rules, &candidates.items[i], row.width - indent).text);
        ui_add_target(ui, (Target){row, {SHOW_LINE, i}, false});
    }
    Rect rest = rect_below(area, count);
    if (position->state == POSITION_REFUSED)
        canvas_paragraph(rest, ALIGN_LEFT, STYLE_FAINT, position->refusal.text);
    else if (analysis_board_is_waiting(board_of(ui)))
        canvas_paragraph(rest, ALIGN_LEFT, STYLE_FAINT, _("Analyzing..."));
}

// In rows that scroll with the current move. A variation's moves are bold, and a click goes to one.
static void draw_moves(Ui *ui, Rect area)
{
    enum { ENTRY_WIDTH = 9 };
    const AnalysisBoard *board = board_of(ui);
    Mistakes mistakes = mistakes_pick(review_of(ui));
    int columns = larger(2, area.width / ENTRY_WIDTH / 2 * 2); // each is one side's
    int current = discussed_ply(ui) != NO_PLY ? board->ply : board->ply - 1;
    int all_rows = (board->line.count + columns - 1) / columns;
    int top = clamp(current / columns - area.height / 2, 0, all_rows - area.height);
    int end = smaller(board->line.count, (top + area.height) * columns);
    for (int ply = top * columns; ply < end; ply++) {
        Rect entry = {area.x + ply % columns * ENTRY_WIDTH, area.y + ply / columns - top,
                      ENTRY_WIDTH, 1};
        bool is_own = ply < board->branch;
        bool is_mistake = is_own && mistake_has_better_move(mistakes.at[ply]);
        Style style = is_mistake ? STYLE_WARNING : is_own ? STYLE_PLAIN : STYLE_STRONG;
        Phrase cell = words_cell(ui->view->game.rules, board->line.items[ply]);
        canvas_put((Point){entry.x, entry.y}, STYLE_FAINT, phrase("%3d", ply + 1).text);
        canvas_put((Point){entry.x + 4, entry.y}, ply == current ? STYLE_SELECTED : style,
                   phrase("%s%s", cell.text, is_mistake ? "?" : "").text);
        ui_add_target(ui, (Target){entry, {GO_TO_PLY, is_own ? ply : ply + 1}, false});
    }
}

// The panel and the status line

static Phrase headline(const Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    const Position *position = analysis_board_position(board_of(ui));
    if (discussed_ply(ui) != NO_PLY)
        return phrase(_("Move %d of %d"), discussed_ply(ui) + 1, game->moves.count);
    return in_variation(ui) || game->ending == ENDING_NONE ? words_position(position)
                                                           : words_state(game);
}

// The board shows the move too, so that gives way if both sentences do not fit.
static Phrase describe_place(const Ui *ui, Rect area)
{
    const Snapshot *game = &ui->view->game;
    int ply = discussed_ply(ui);
    if (in_variation(ui))
        return game->moves.count == 0
                   ? (Phrase){""}
                   : phrase(_("Variation from move %d"), board_of(ui)->branch + 1);
    if (ply == NO_PLY)
        return words_ending(game);
    Phrase text = words_move(game, ply);
    Phrase evaluation = words_evaluation(review_of(ui), ply);
    phrase_add(&text, "\n", evaluation.text);
    bool fits = canvas_paragraph_height(area.width, text.text) <= area.height;
    return fits || !*evaluation.text ? text : evaluation;
}

// The panel's rows, handed out to the most useful part first.
typedef struct {
    int candidates;
    int text;
    int graph;
    int moves;
    int gap; // after each of those but the text
} Rows;

static int take_rows(int *spare, int least, int most)
{
    int rows = *spare >= least ? smaller(*spare, most) : 0;
    *spare -= rows;
    return rows;
}

static Rows share_rows(const Ui *ui, int spare)
{
    enum { TEXT_ROWS = 2, GRAPH_LEAST = 3, GRAPH_MOST = 11, GAPS = 2, LIST_LEAST = 3 };
    const Review *review = review_of(ui);
    Rows rows = {.candidates = take_rows(&spare, 1, MAX_CANDIDATES)};
    rows.text = take_rows(&spare, 1, TEXT_ROWS);
    if (review->moves.count > 0 && review_has_chances(review))
        rows.graph = take_rows(&spare, GRAPH_LEAST, GRAPH_LEAST);
    rows.gap = take_rows(&spare, GAPS, GAPS) > 0;
    if (rows.graph > 0) // it grows by pairs of rows, one for each side
        rows.graph += take_rows(&spare, 0, smaller(spare / 4 * 2, GRAPH_MOST - GRAPH_LEAST));
    rows.moves = take_rows(&spare, LIST_LEAST, spare);
    return rows;
}

static void draw_panel(Ui *ui, Panel *panel)
{
    canvas_text(panel_take(panel, 1), ALIGN_LEFT, STYLE_STRONG, headline(ui).text);
    Rows rows = share_rows(ui, panel_spare_rows(panel));
    Rect text = panel_take(panel, rows.text);
    canvas_paragraph(text, ALIGN_LEFT, STYLE_PLAIN, describe_place(ui, text).text);
    if (rows.graph > 0)
        draw_graph(ui, panel->board, panel_take(panel, rows.graph));
    panel_take(panel, rows.gap);
    draw_candidates(ui, panel_take(panel, rows.candidates));
    if (rows.moves > 0)
        draw_moves(ui, rect_below(panel_take(panel, rows.moves), 1));
}

static Phrase move_news(const Ui *ui, int ply)
{
    const Snapshot *game = &ui->view->game;
    const Review *review = review_of(ui);
    Phrase news = words_mistake(game, review, ply, mistakes_at(review, ply));
    if (*news.text && review_verdict(review, ply) == VERDICT_LOSS &&
        review->positions[ply].mistake.kind == REASON_NONE)
        phrase_add(&news, " ", words_saving_cells(game->rules, &review->positions[ply]).text);
    if (!*news.text && review->judged > 0 && review_is_complete(review) &&
        mistakes_pick(review).count == 0)
        return phrase("%s", words_no_mistake(review));
    return news;
}

static Phrase candidate_news(const Ui *ui, const Candidate *candidate, bool with_line)
{
    Rules rules = ui->view->game.rules;
    Phrase news = words_candidate(rules, candidate);
    if (with_line)
        phrase_add(&news, " ", words_sequel(rules, candidate, board_of(ui)->ply).text);
    return news;
}

static Phrase board_news(const Ui *ui)
{
    BestMoves candidates = candidates_of(ui);
    if (shown.line == WINNING_LINE)
        return words_win(ui->view->game.rules, known_win(ui));
    if (shown.line >= 0 && shown.line < candidates.count)
        return candidate_news(ui, &candidates.items[shown.line], true);
    if (discussed_ply(ui) != NO_PLY)
        return move_news(ui, discussed_ply(ui));
    if (board_of(ui)->line.count == 0)
        return phrase("%s", _("Click or type a cell to play it, for each side in turn."));
    return candidates.count > 0 ? candidate_news(ui, &candidates.items[0], false) : (Phrase){""};
}

// A notice must not hide the mistake.
static void add_status(const Ui *ui, Status *status)
{
    if (!entry_is_empty(&ui->entry))
        return;
    phrase_add(&status->text, "\n", board_news(ui).text);
    if (ui->view->analyses.wanted == ANALYSIS_FOR_REVIEW)
        phrase_add(&status->text, " ", words_review_progress(review_of(ui)).text);
}

const Page REVIEW_PAGE = {
    .buttons = buttons,
    .act = act,
    .picture = fill_picture,
    .draw_panel = draw_panel,
    .open = open_page,
    .body_input = body_input,
    .status = add_status,
    .help = add_help,
    .on_model = on_model,
    .arrows = N_("step"),
    .panel_fit = PANEL_WIDE,
};
