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

static const StudyBoard *board_of(const Ui *ui)
{
    return &ui->study->board;
}

static const Review *review_of(const Ui *ui)
{
    return &ui->study->review;
}

// Actions

static void go_back(Study *study)
{
    StudyBoard *board = &study->board;
    if (board->shown_line != NO_LINE)
        study_board_show_line(board, NO_LINE);
    else if (study_board_in_variation(board) && study->round.moves.count > 0)
        study_board_go_to(board, board->branch);
    else
        study_close(study);
}

static void act(Ui *ui, Action action)
{
    StudyBoard *board = &ui->study->board;
    if (action.kind == ACTION_HORIZONTAL)
        study_board_step(board, action.value);
    else if (action.kind == ACTION_JUMP)
        study_board_step(board, action.value * WIRE_MAX_CELLS);
    else if (action.kind == GO_TO_ROUND)
        study_board_go_to(board, action.value);
    else if (action.kind == GO_TO_PLY)
        study_board_step(board, action.value - board->ply);
    else if (action.kind == SHOW_LINE)
        study_board_show_line(board, action.value == board->shown_line ? NO_LINE : action.value);
    else if (action.kind == ACTION_CELL)
        client_play(ui->client, action.value);
    else if (action.kind == ACTION_BACK)
        go_back(ui->study);
}

// The page always shows a position and the graph, so it needs both the board and the review.
static void open_page(Ui *ui, bool returning)
{
    (void)returning;
    if (ui->study->round.moves.count > 0)
        study_review(ui->study);
    if (!board_of(ui)->is_open)
        study_board_seek_mistake(&ui->study->board);
}

static void buttons(const Ui *ui, Menu *menu)
{
    bool leaves_variation =
        ui->study->round.moves.count > 0 && study_board_in_variation(board_of(ui));
    menu_add_verbs(menu, ui);
    menu_add(menu, (Action){ACTION_BACK, 0}, leaves_variation ? _("Back to the game") : _("Back"),
             ESCAPE);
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
    help_add(help, _("Arrows"), _("step through the moves"));
    help_add(help, _("Click, b2"), _("start a variation, or go on with it"));
    help_add(help, "Home, End", _("go to the first move, or the end"));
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
}

static void picture_discussed_move(const Ui *ui, Picture *picture, int ply)
{
    const Snapshot *game = &ui->study->round;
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
    const StudyBoard *board = board_of(ui);
    picture_moves(picture, &board->line, board->ply);
    picture->winning = study_board_position(board)->winning_cells;
    for (int i = 0; i < candidates->count; i++)
        picture->candidates.items[picture->candidates.count++] = candidates->items[i].cell;
    if (study_board_discussed_ply(board_of(ui)) != NO_PLY)
        picture_discussed_move(ui, picture, study_board_discussed_ply(board_of(ui)));
    else if (candidates->count > 0)
        picture->lit = reason_cells(&candidates->items[0].reason);
}

static void fill_picture(const Ui *ui, Picture *picture)
{
    const StudyBoard *board = board_of(ui);
    BestMoves candidates = study_board_candidates(board_of(ui));
    ForcedWin win = study_board_win(board_of(ui));
    if (board_of(ui)->shown_line == WINNING_LINE && win.winner != MARK_NONE) {
        picture_moves(picture, &board->line, win.ply);
        picture_add_line(picture, win.line, mark_of_ply(win.ply));
    } else if (board_of(ui)->shown_line >= 0 && board_of(ui)->shown_line < candidates.count) {
        picture_moves(picture, &board->line, board->ply);
        picture_add_line(picture, &candidates.items[board_of(ui)->shown_line].line,
                         mark_of_ply(board->ply));
    } else {
        picture_position(ui, picture, &candidates);
    }
    if (board->is_numbered && !picture->shows_line)
        picture_number(picture, &board->line,
                       board->ply + (study_board_discussed_ply(board_of(ui)) != NO_PLY &&
                                     !rules_have_digits(ui_rules(ui))));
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
    int current = study_board_round_ply(board_of(ui));
    int rows = area.height / 2;
    int indent = board_side_width(layout) + 1;
    int width = area.width - indent;
    draw_graph_labels(layout, area);
    for (int column = 0, previous = NO_PLY; column < width; column++) {
        int ply = ply_of(span_of(column, width, review->round->moves.count), &mistakes, current);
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
        return phrase("~%d%%", candidate->chance);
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
        Phrase head = candidate_head(ui->study->round.rules, candidates, i, false);
        Rect place = {row.x, row.y, language_width(head.text), 1};
        if (place.width > row.width)
            return;
        canvas_text(place, ALIGN_LEFT,
                    i == board_of(ui)->shown_line ? STYLE_SELECTED : STYLE_STRONG, head.text);
        ui_add_target(ui, (Target){place, {SHOW_LINE, i}, false});
        row.x += place.width + GAP;
        row.width -= place.width + GAP;
    }
}

// A click on one lays its line out on the board.
static void draw_candidates(Ui *ui, Rect area)
{
    Rules rules = ui->study->round.rules;
    const Position *position = study_board_position(board_of(ui));
    BestMoves candidates = study_board_candidates(board_of(ui));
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
        canvas_text(row, ALIGN_LEFT, i == board_of(ui)->shown_line ? STYLE_SELECTED : STYLE_STRONG,
                    candidate_head(rules, &candidates, i, true).text);
        canvas_put((Point){row.x + indent, row.y}, STYLE_FAINT,
                   candidate_tail(rules, &candidates.items[i], row.width - indent).text);
        ui_add_target(ui, (Target){row, {SHOW_LINE, i}, false});
    }
    Rect rest = rect_below(area, count);
    if (position->state == POSITION_REFUSED)
        canvas_paragraph(rest, ALIGN_LEFT, STYLE_FAINT, position->refusal.text);
    else if (study_board_is_waiting(board_of(ui)))
        canvas_paragraph(rest, ALIGN_LEFT, STYLE_FAINT, _("Analyzing..."));
}

// In rows that scroll with the current move. A variation's moves are bold, and a click goes to one.
static void draw_moves(Ui *ui, Rect area)
{
    enum { ENTRY_WIDTH = 9 };
    const StudyBoard *board = board_of(ui);
    Mistakes mistakes = mistakes_pick(review_of(ui));
    int columns = larger(2, area.width / ENTRY_WIDTH / 2 * 2); // each is one side's
    int current = study_board_discussed_ply(board_of(ui)) != NO_PLY ? board->ply : board->ply - 1;
    int all_rows = (board->line.count + columns - 1) / columns;
    int top = clamp(current / columns - area.height / 2, 0, all_rows - area.height);
    int end = smaller(board->line.count, (top + area.height) * columns);
    for (int ply = top * columns; ply < end; ply++) {
        Rect entry = {area.x + ply % columns * ENTRY_WIDTH, area.y + ply / columns - top,
                      ENTRY_WIDTH, 1};
        bool is_own = ply < board->branch;
        bool is_mistake = is_own && mistake_has_better_move(mistakes.at[ply]);
        Style style = is_mistake ? STYLE_WARNING : is_own ? STYLE_PLAIN : STYLE_STRONG;
        Phrase cell = words_cell(ui->study->round.rules, board->line.items[ply]);
        canvas_put((Point){entry.x, entry.y}, STYLE_FAINT, phrase("%3d", ply + 1).text);
        canvas_put((Point){entry.x + 4, entry.y}, ply == current ? STYLE_SELECTED : style,
                   phrase("%s%s", cell.text, is_mistake ? "?" : "").text);
        ui_add_target(ui, (Target){entry, {GO_TO_PLY, is_own ? ply : ply + 1}, false});
    }
}

// The panel and the status line

static Phrase headline(const Ui *ui)
{
    const Snapshot *game = &ui->study->round;
    const Position *position = study_board_position(board_of(ui));
    if (study_board_discussed_ply(board_of(ui)) != NO_PLY)
        return phrase(_("Move %d of %d"), study_board_discussed_ply(board_of(ui)) + 1,
                      game->moves.count);
    return study_board_in_variation(board_of(ui)) || game->ending == ENDING_NONE
               ? words_position(position)
               : words_state(game);
}

// The board shows the move too, so that gives way if both sentences do not fit.
static Phrase describe_place(const Ui *ui, Rect area)
{
    const Snapshot *game = &ui->study->round;
    int ply = study_board_discussed_ply(board_of(ui));
    if (study_board_in_variation(board_of(ui)))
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

static int allot_rows(int *spare, int least, int most)
{
    int rows = *spare >= least ? smaller(*spare, most) : 0;
    *spare -= rows;
    return rows;
}

static Rows share_rows(const Ui *ui, int spare)
{
    enum { TEXT_ROWS = 2, GRAPH_LEAST = 3, GRAPH_MOST = 11, GAPS = 2, LIST_LEAST = 3 };
    const Review *review = review_of(ui);
    Rows rows = {.candidates = allot_rows(&spare, 1, MAX_CANDIDATES)};
    rows.text = allot_rows(&spare, 1, TEXT_ROWS);
    if (review->round->moves.count > 0)
        rows.graph = allot_rows(&spare, GRAPH_LEAST, GRAPH_LEAST);
    rows.gap = allot_rows(&spare, GAPS, GAPS) > 0;
    if (rows.graph > 0) // it grows by pairs of rows, one for each side
        rows.graph += allot_rows(&spare, 0, smaller(spare / 4 * 2, GRAPH_MOST - GRAPH_LEAST));
    rows.moves = allot_rows(&spare, LIST_LEAST, spare);
    return rows;
}

static void draw_panel(Ui *ui, Panel *panel)
{
    canvas_text(panel_allot(panel, 1), ALIGN_LEFT, STYLE_STRONG, headline(ui).text);
    Rows rows = share_rows(ui, panel_spare_rows(panel));
    Rect text = panel_allot(panel, rows.text);
    canvas_paragraph(text, ALIGN_LEFT, STYLE_PLAIN, describe_place(ui, text).text);
    if (rows.graph > 0)
        draw_graph(ui, panel->board, panel_allot(panel, rows.graph));
    panel_allot(panel, rows.gap);
    draw_candidates(ui, panel_allot(panel, rows.candidates));
    if (rows.moves > 0)
        draw_moves(ui, rect_below(panel_allot(panel, rows.moves), 1));
}

static Phrase move_news(const Ui *ui, int ply)
{
    const Snapshot *game = &ui->study->round;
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

static Phrase board_news(const Ui *ui)
{
    BestMoves candidates = study_board_candidates(board_of(ui));
    if (board_of(ui)->shown_line != NO_LINE)
        return words_shown_line(board_of(ui));
    if (study_board_discussed_ply(board_of(ui)) != NO_PLY)
        return move_news(ui, study_board_discussed_ply(board_of(ui)));
    if (board_of(ui)->line.count == 0)
        return phrase("%s", _("Click or type a cell to play it, for each side in turn."));
    return candidates.count > 0 ? words_candidate(ui_rules(ui), &candidates.items[0])
                                : (Phrase){""};
}

// A notice must not hide the mistake.
static void add_status(const Ui *ui, Status *status)
{
    if (!entry_is_empty(&ui->entry))
        return;
    phrase_add(&status->text, "\n", board_news(ui).text);
    if (review_of(ui)->is_wanted)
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
    .contexts = IN_REVIEW,
    .arrows = N_("step"),
    .panel_fit = PANEL_WIDE,
};
