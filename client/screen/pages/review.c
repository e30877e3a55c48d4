// The review of a finished round, which is also the analysis board. On 3x3 it is for a child: each
// cell says what it is worth, so it has one sentence, a few buttons and nothing else.

#include "screen/board.h"
#include "screen/help.h"
#include "screen/widgets.h"
#include "text/language.h"
#include "words/game.h"
#include "words/study.h"

#include <stdlib.h>
#include <string.h>

enum { GO_TO_ROUND = ACTION_OWN, GO_TO_PLY, PLAY_LINE }; // the first leaves a variation

static bool is_for_child(const Ui *ui)
{
    return rules_have_digits(ui->study->round.rules);
}

// Actions

// From an empty board or a puzzle there is no game to go back to.
static bool leaves_variation(const Study *study)
{
    const StudyBoard *board = &study->board;
    return review_has_moves(&study->review) && !study->shows_puzzle &&
           (study_board_in_variation(board) || board->branch < study->round.moves.count);
}

static void go_back(Ui *ui)
{
    Study *study = ui->study;
    if (study->shows_puzzle) {
        study_return_to_puzzle(study);
    } else if (leaves_variation(study)) {
        study_board_go_to(&study->board, study->board.branch);
    } else {
        ui_tell(ui,
                study_keeps_position(study) ? _("The analysis board keeps that position.") : "");
        study_close(study);
    }
}

static void act(Ui *ui, Action action)
{
    StudyBoard *board = &ui->study->board;
    const Analysis *analysis = study_board_analysis(board);
    if (action.kind == ACTION_HORIZONTAL)
        study_board_step(board, action.value);
    else if (action.kind == ACTION_JUMP)
        study_board_step(board, action.value * WIRE_MAX_CELLS);
    else if (action.kind == GO_TO_ROUND)
        study_board_go_to(board, action.value);
    else if (action.kind == GO_TO_PLY)
        study_board_step(board, action.value - board->ply);
    else if (action.kind == PLAY_LINE && analysis && action.value < analysis->candidate_count)
        study_board_play_line(board, &analysis->candidates[action.value].line, board->ply);
    else if (action.kind == ACTION_CELL)
        client_play(ui->client, action.value);
    else if (action.kind == ACTION_BACK)
        go_back(ui);
}

// The page always shows a position and the graph, so it needs both the board and the review.
static void open_page(Ui *ui, bool returning)
{
    (void)returning;
    if (review_has_moves(&ui->study->review))
        study_review(ui->study);
    if (!ui->study->board.is_open)
        study_board_seek_mistake(&ui->study->board);
}

static void buttons(const Ui *ui, Menu *menu)
{
    menu_add_verbs(menu, ui);
    menu_add_back(menu, leaves_variation(ui->study) ? _("Back to the game") : _("Back"));
}

// The arrows step, so there is no cursor: a move is clicked or typed.
static BodyInput body_input(const Ui *ui)
{
    (void)ui;
    return BODY_TYPING;
}

static void add_help(const Ui *ui, Help *help)
{
    help_add(help, _("Arrows"), _("step through the moves"));
    help_add(help, _("Click, b2"), _("start a variation, or go on with it"));
    help_add(help, "Home, End", _("go to the first move, or the end"));
    help->note = phrase(
        "%s",
        is_for_child(ui)
            ? _("The move that was played is framed. Each empty cell says how the round ends after "
                "it, if both sides play their best.")
            : _("The move under discussion is framed, and A, B and C are the best choices for it. "
                "+ wins, = draws, - loses and ! may hold. Lit cells show the reason. In the "
                "graph, ? is a mistake."));
}

// The board

static void picture_discussed_move(const Ui *ui, Picture *picture, int ply)
{
    const Review *review = &ui->study->review;
    picture->outlined = review->round->moves.items[ply];
    picture->outlined_by = mark_of_ply(ply);
    if (!is_for_child(ui))
        picture->last_move = NO_CELL;
    if (review->mistakes[ply] != MISTAKE_NONE)
        picture->lit = reason_cells_to_light(review_reason(review, ply));
    if (mistake_has_better_move(review->mistakes[ply]))
        picture->recommended = review->positions[ply].candidates[0].cell;
}

static void fill_picture(const Ui *ui, Picture *picture)
{
    const StudyBoard *board = &ui->study->board;
    const Position *position = study_board_position(board);
    const Analysis *analysis = study_board_analysis(board);
    int ply = study_board_discussed_ply(board);
    // A large cell has space to say what the move was worth. Among many cells it must be a stone.
    int count = board->ply + (ply != NO_PLY && !is_for_child(ui));
    const CellList *moves = ply != NO_PLY ? &board->round->moves : &board->line;
    picture_play(picture, moves, count);
    for (int i = 0; board->is_numbered && i < count; i++)
        picture->numbers[moves->items[i]] = picture->last_number = i + 1;
    picture->winning = position->winning_cells;
    if (analysis) {
        picture->forbidden = analysis->forbidden;
        memcpy(picture->markers, analysis->markers, sizeof picture->markers);
    }
    for (int i = 0; analysis && !is_for_child(ui) && i < analysis->candidate_count; i++)
        picture->letters[analysis->candidates[i].cell][0] = (char)('A' + i);
    if (ply != NO_PLY)
        picture_discussed_move(ui, picture, ply);
    else if (position->is_in_variation)
        picture->lit = reason_cells_to_light(&position->last_move);
    else if (analysis)
        picture->lit = reason_cells_to_light(&analysis->candidates[0].reason);
    if (!entry_is_empty(&ui->entry)) {
        picture->outlined = ui->cursor;
        picture->outlined_by = mark_of_ply(board->ply);
    }
}

// The graph of the chances, from left to right: X's lead above the axis and O's below, each in the
// colour of its stones. The axis shows the mistakes, and the move under discussion.

static void draw_bar(const BoardLayout *layout, Point axis, int rows, int chance_of_x)
{
    // Half a row that stands on the axis, half a row that hangs from it, and a whole row.
    static const wchar_t BARS[][4] = {
        [BRUSH_HALF_BLOCKS] = L"▄▀█", [BRUSH_BRAILLE] = L"⣤⠛⣿", [BRUSH_LETTERS] = L".':"};
    bool x_leads = chance_of_x > CHANCE_EVEN;
    BoardColour colour = x_leads ? BOARD_SLATE : BOARD_WHITE;
    bool is_solid = canvas_glyphs()->brush == BRUSH_HALF_BLOCKS; // on wood, it would show seams
    int halves = (2 * rows * abs(chance_of_x - CHANCE_EVEN) + CHANCE_EVEN / 2) / CHANCE_EVEN;
    for (int row = 1; halves > 0; row++, halves -= 2)
        canvas_character((Point){axis.x, x_leads ? axis.y - row : axis.y + row},
                         board_is_wooden(layout)
                             ? theme_pair(colour, is_solid && halves > 1 ? colour : BOARD_WOOD)
                             : theme_of_mark(x_leads ? MARK_X : MARK_O),
                         BARS[canvas_glyphs()->brush][halves > 1 ? 2 : !x_leads]);
}

// In a long round a column stands for several moves. It shows the one under discussion, or else a
// mistake, or else its last.
static int ply_in_column(const StudyBoard *board, int column, int width)
{
    int count = board->round->moves.count;
    int current = study_board_round_ply(board);
    int ply = column * count / width;
    int last = larger(ply, (column + 1) * count / width - 1);
    if (current >= ply && current <= last)
        return current;
    while (ply < last && !mistake_has_better_move(board->review->mistakes[ply]))
        ply++;
    return ply;
}

// Returns the rest of `area`, for the bars.
static Rect draw_scale(const BoardLayout *layout, Rect area)
{
    enum { FIGURE_WIDTH = 6 };
    int side_width = board_side_width(layout);
    board_draw_side(layout, (Point){area.x, area.y}, MARK_X);
    board_draw_side(layout, (Point){area.x, area.y + area.height - 1}, MARK_O);
    Rect figures = {area.x + side_width, area.y, FIGURE_WIDTH, area.height};
    for (int i = 0; i < 3; i++)
        canvas_text(rect_row(figures, i * (area.height / 2)), ALIGN_RIGHT, STYLE_FAINT,
                    i == 1 ? "50% " : "100% ");
    Rect bars = rect_indented(area, side_width + FIGURE_WIDTH);
    if (board_is_wooden(layout))
        canvas_fill(bars, theme_pair(BOARD_LINE, BOARD_WOOD));
    return bars;
}

// `area` has an odd number of rows. A click on a move goes to it.
static void draw_graph(Ui *ui, const BoardLayout *layout, Rect area)
{
    const StudyBoard *board = &ui->study->board;
    area = draw_scale(layout, area);
    for (int column = 0, previous = NO_PLY; column < area.width; column++) {
        int ply = ply_in_column(board, column, area.width);
        int chance = review_chance(board->review, ply + 1, MARK_X);
        Point axis = {area.x + column, area.y + area.height / 2};
        bool is_mistake = ply != previous && mistake_has_better_move(board->review->mistakes[ply]);
        const char *stroke =
            chance == NO_CHANCE_KNOWN ? canvas_glyphs()->empty_cell : canvas_glyphs()->thin.across;
        Style style = is_mistake ? STYLE_WARNING : STYLE_FAINT;
        if (board_is_wooden(layout))
            style = theme_pair(is_mistake ? BOARD_RED : BOARD_STAR, BOARD_WOOD);
        if (ply == study_board_round_ply(board))
            style = board_is_wooden(layout) ? theme_pair(BOARD_WHITE, BOARD_BLUE) : STYLE_SELECTED;
        canvas_put(axis, style, is_mistake ? "?" : stroke);
        if (chance != NO_CHANCE_KNOWN)
            draw_bar(layout, axis, area.height / 2, chance);
        ui_add_target(ui, (Target){{axis.x, area.y, 1, area.height}, {GO_TO_ROUND, ply}, false});
        previous = ply;
    }
}

// The best moves, and the list of moves

enum { GAP = 2 };

static Phrase short_value(const Candidate *candidate)
{
    int moves = (candidate->value.plies + 1) / 2;
    if (candidate->value.verdict == VERDICT_UNKNOWN)
        return phrase("~%d%%", candidate->chance);
    if (candidate->value.verdict == VERDICT_DRAW)
        return phrase("%s", _("draw"));
    return phrase(candidate->value.verdict == VERDICT_WIN ? _("win in %d") : _("loss in %d"),
                  moves);
}

// One to a row, or all in one if there is no other. A click plays out its line.
static void draw_candidates(Ui *ui, Rect area)
{
    enum { NAME_WIDTH = 5 }; // "A h10"
    const StudyBoard *board = &ui->study->board;
    const Analysis *analysis = study_board_analysis(board);
    if (!analysis) {
        canvas_paragraph(area, ALIGN_LEFT, STYLE_FAINT,
                         study_board_is_waiting(board) ? _("Analyzing...")
                                                       : study_board_position(board)->refusal.text);
        return;
    }
    bool shares_row = area.height < analysis->candidate_count;
    for (int i = 0; i < analysis->candidate_count && area.height > 0; i++) {
        const Candidate *candidate = &analysis->candidates[i];
        Phrase name =
            phrase("%c %s", 'A' + i, words_cell(board->round->rules, candidate->cell).text);
        Phrase text =
            phrase("%-*s %s", shares_row ? 0 : NAME_WIDTH, name.text, short_value(candidate).text);
        int for_others = shares_row ? (analysis->candidate_count - 1 - i) * (GAP + NAME_WIDTH) : 0;
        bool fits = language_width(text.text) + for_others <= area.width;
        int used = canvas_text(area, ALIGN_LEFT, STYLE_STRONG, fits ? text.text : name.text);
        ui_add_target(ui, (Target){{area.x, area.y, used, 1}, {PLAY_LINE, i}, false});
        area = shares_row ? rect_indented(area, used + GAP) : rect_below(area, 1);
    }
}

// In rows that scroll with the current move. A variation's moves are bold, and a click goes to one.
static void draw_moves(Ui *ui, Rect area)
{
    enum { ENTRY_WIDTH = 9 };
    const StudyBoard *board = &ui->study->board;
    int columns = larger(2, area.width / ENTRY_WIDTH / 2 * 2); // each is one side's
    int current = board->ply < board->branch ? board->ply : board->ply - 1;
    int all_rows = (board->line.count + columns - 1) / columns;
    int top = clamp(current / columns - area.height / 2, 0, all_rows - area.height);
    int end = smaller(board->line.count, (top + area.height) * columns);
    for (int ply = top * columns; ply < end; ply++) {
        Rect entry = {area.x + ply % columns * ENTRY_WIDTH, area.y + ply / columns - top,
                      ENTRY_WIDTH, 1};
        bool is_own = ply < board->branch;
        bool is_mistake = is_own && mistake_has_better_move(board->review->mistakes[ply]);
        Style style = is_mistake ? STYLE_WARNING : is_own ? STYLE_PLAIN : STYLE_STRONG;
        Phrase cell = words_cell(board->round->rules, board->line.items[ply]);
        canvas_put((Point){entry.x, entry.y}, STYLE_FAINT, phrase("%3d", ply + 1).text);
        canvas_put((Point){entry.x + 4, entry.y}, ply == current ? STYLE_SELECTED : style,
                   phrase("%s%s", cell.text, is_mistake ? "?" : "").text);
        ui_add_target(ui, (Target){entry, {GO_TO_PLY, is_own ? ply : ply + 1}, false});
    }
}

// The panel and the status line

static Phrase headline(const StudyBoard *board)
{
    const Snapshot *round = board->round;
    if (study_board_discussed_ply(board) != NO_PLY)
        return phrase(_("Move %d of %d"), board->ply + 1, round->moves.count);
    return study_board_in_variation(board) || round->ending == ENDING_NONE ? words_position(board)
                                                                           : words_state(round);
}

static Phrase describe_place(const StudyBoard *board)
{
    if (study_board_discussed_ply(board) != NO_PLY)
        return words_evaluation(board->review, board->ply);
    if (!study_board_in_variation(board))
        return words_ending(board->round);
    if (board->has_engine_line)
        return phrase(_("Move %d of %d in this line"), board->ply - board->branch,
                      board->line.count - board->branch);
    return review_has_moves(board->review) ? phrase(_("Variation from move %d"), board->branch + 1)
                                           : (Phrase){""};
}

// The one thing to say of this place.
static Phrase news(const Ui *ui)
{
    const StudyBoard *board = &ui->study->board;
    const Analysis *analysis = study_board_analysis(board);
    int ply = study_board_discussed_ply(board);
    if (study_board_in_variation(board))
        return words_last_move(board);
    if (board->ply == 0 && ply == NO_PLY)
        return phrase("%s", _("Click or type a cell to play it, for each side in turn."));
    if (is_for_child(ui) && board->ply == board->review->position_count)
        return words_ending(board->round);
    if (ply == NO_PLY)
        return analysis ? words_candidate(board->round->rules, &analysis->candidates[0], board->ply)
                        : (Phrase){""};
    Phrase text = words_mistake(board->review, ply);
    if (!*text.text)
        text = words_played(board->review, ply);
    phrase_add(&text, " ", words_no_mistake(board->review).text);
    return text;
}

// It is as high as any sentence needs, so that the buttons stay in place.
static void draw_for_child(Ui *ui, Panel *panel)
{
    enum { SENTENCE_ROWS = 7 };
    const StudyBoard *board = &ui->study->board;
    panel_headline(panel, STYLE_STRONG, headline(board).text);
    Rect area = rect_inset(
        panel_allot(panel, smaller(SENTENCE_ROWS, panel_spare_rows(panel) - panel->tall)),
        panel->spacious, 0);
    if (!panel->stacked) // where the status is next to the board already
        panel->status = area;
}

// The rows go to the most useful part first. The candidates are always listed, even if some of the
// buttons must then wait behind More.
static void draw_panel(Ui *ui, Panel *panel)
{
    enum {
        TEXT_ROWS = 2,
        GRAPH_LEAST = 3,
        GRAPH_MOST = 11,
        GRAPH_WIDTH = 22,
        GAPS = 2,
        LIST_LEAST = 3
    };
    const StudyBoard *board = &ui->study->board;
    if (is_for_child(ui)) {
        draw_for_child(ui, panel);
        return;
    }
    if (!panel->stacked || panel_spare_rows(panel) > 1)
        canvas_text(panel_allot(panel, 1), ALIGN_LEFT, STYLE_STRONG, headline(board).text);
    int spare = panel_spare_rows(panel);
    int candidate_rows = panel->stacked && spare < MAX_CANDIDATES ? 1 : MAX_CANDIDATES;
    spare -= candidate_rows;
    bool has_graph = review_has_moves(board->review) && panel->free.width >= GRAPH_WIDTH;
    int graph_rows = has_graph && spare >= GRAPH_LEAST ? allot(&spare, GRAPH_LEAST) : 0;
    Rect text = panel_allot(panel, allot(&spare, TEXT_ROWS));
    int gap = spare >= GAPS && allot(&spare, GAPS) > 0;
    if (canvas_paragraph_height(text.width, describe_place(board).text) <= text.height)
        canvas_paragraph(text, ALIGN_LEFT, STYLE_PLAIN, describe_place(board).text);
    if (graph_rows > 0) { // it grows by pairs of rows, one for each side
        graph_rows += allot(&spare, smaller(spare / 4 * 2, GRAPH_MOST - GRAPH_LEAST));
        draw_graph(ui, panel->board, panel_allot(panel, graph_rows));
    }
    panel_allot(panel, gap);
    draw_candidates(ui, panel_allot(panel, candidate_rows));
    if (spare >= LIST_LEAST)
        draw_moves(ui, rect_below(panel_allot(panel, spare), 1));
}

// A notice must not hide the mistake.
static void add_status(const Ui *ui, Status *status)
{
    if (!entry_is_empty(&ui->entry))
        return;
    phrase_add(&status->text, "\n", news(ui).text);
    phrase_add(&status->text, " ", words_kept_variation(&ui->study->board).text);
    if (ui->study->review.is_wanted)
        phrase_add(&status->text, " ", words_review_progress(&ui->study->review).text);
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
