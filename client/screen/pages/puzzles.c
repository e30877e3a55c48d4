// Solving puzzles: the daemon's, or the mistakes of the round under review.

#include "words/puzzles.h"
#include "screen/board.h"
#include "screen/help.h"
#include "screen/widgets.h"
#include "words/study.h"

static const Puzzles *puzzles_of(const Ui *ui)
{
    return &ui->study->puzzles;
}

// Input

// After a wrong move the buttons have the focus, but a cell can still be clicked or typed.
static BodyInput body_input(const Ui *ui)
{
    const Puzzles *puzzles = puzzles_of(ui);
    return puzzles->stage == PUZZLE_POSED || puzzles_are_waiting(puzzles) ? BODY_CURSOR
                                                                          : BODY_TYPING;
}

static void buttons(const Ui *ui, Menu *menu)
{
    menu_add_verbs(menu, ui);
    menu_add_back(menu, puzzles_of(ui)->review ? _("Back to the review") : _("Back"));
}

static void act(Ui *ui, Action action)
{
    if (action.kind == ACTION_BACK) {
        study_leave_puzzles(ui->study);
    } else if (action.kind == ACTION_CELL && !puzzles_are_waiting(puzzles_of(ui))) {
        ui->cursor = action.value;
        client_play(ui->client, action.value);
    }
}

// Enter always does the likeliest thing.
static void on_study(Ui *ui, StudyEvent event)
{
    const Puzzles *puzzles = puzzles_of(ui);
    const CellList *moves = &puzzles->puzzle.moves;
    if (event != STUDY_PUZZLE)
        return;
    ui_reset_focus(ui);
    if (puzzles->stage == PUZZLE_POSED && puzzles->outcome == OUTCOME_NONE && !puzzles->goes_on &&
        moves->count > 0)
        ui->cursor = moves->items[moves->count - 1];
}

static void add_help(const Ui *ui, Help *help)
{
    help->note =
        rules_have_digits(puzzles_of(ui)->rules)
            ? words_course_rules()
            : phrase("%s", _("A win in 3 takes three of your own moves, the last included. Any "
                             "move that is proved to win is right. Lit cells show the reason."));
}

// Drawing

static void fill_picture(const Ui *ui, Picture *picture)
{
    const Puzzles *puzzles = puzzles_of(ui);
    CellList moves = puzzles->puzzle.moves;
    const Reason *reason = puzzles_reason(puzzles);
    CellList line = puzzles_line(puzzles);
    if (!puzzles_have_one(puzzles))
        return;
    picture->outlined_by = mark_of_ply(moves.count);
    cell_list_append(&moves, &line);
    picture_play(picture, &moves, moves.count);
    if (puzzles->stage == PUZZLE_POSED) {
        picture->forbidden = puzzles->puzzle.forbidden;
        picture->is_hint = puzzles->hint == HINT_CELL;
        picture->recommended = picture->is_hint ? puzzles->puzzle.solution.cell : NO_CELL;
    }
    if (reason && reason->kind == REASON(WINS) && reason->subject == SUBJECT(MOVE))
        picture->winning = reason->marks;
    else if (reason)
        picture->lit = reason_cells_to_light(reason);
}

static Phrase headline(const Puzzles *puzzles)
{
    if (puzzles->stage == PUZZLE_SOLVED)
        return phrase("%s",
                      puzzles_have_finished_course(puzzles) ? _("Course finished!") : _("Solved!"));
    if (puzzles_have_one(puzzles))
        return words_puzzle_task(puzzles);
    return phrase("%s", puzzles->stage == PUZZLE_ENDED ? _("No more puzzles") : _("One moment..."));
}

static void draw_steps(const Puzzles *puzzles, Rect area)
{
    int step = puzzle_score_difficulty(&puzzles->progress.score);
    for (int lesson = 1; lesson <= LAST_LESSON; lesson++) {
        bool is_shown = lesson == puzzles->posed.lesson;
        Style style = is_shown ? STYLE_STRONG : STYLE_FAINT;
        canvas_text(
            rect_row(area, lesson - 1), ALIGN_LEFT, lesson < step ? STYLE_GOOD : style,
            phrase("%s %s", is_shown ? canvas_glyphs()->pointer : " ", words_lesson_name(lesson))
                .text);
    }
}

static void draw_panel(Ui *ui, Panel *panel)
{
    enum { TEXT_ROWS = 3 };
    const Puzzles *puzzles = puzzles_of(ui);
    panel_headline(panel, puzzles->stage == PUZZLE_SOLVED ? STYLE_GOOD : STYLE_STRONG,
                   headline(puzzles).text);
    bool has_steps =
        puzzles->posed.lesson != NO_LESSON && panel_spare_rows(panel) >= LAST_LESSON + 2;
    Rect area = panel_allot(
        panel, clamp(panel_spare_rows(panel), 0, TEXT_ROWS + (has_steps ? LAST_LESSON : 0)));
    area = rect_inset(area, panel->spacious, 0);
    if (area.height == 0 || !puzzles_have_one(puzzles))
        return;
    int used = board_draw_side(panel->board, (Point){area.x, area.y},
                               mark_of_ply(puzzles->puzzle.moves.count));
    canvas_text(rect_indented(area, used + 1), ALIGN_LEFT, STYLE_PLAIN,
                words_puzzle_number(puzzles).text);
    if (has_steps)
        draw_steps(puzzles, rect_below(area, 1));
    area = rect_below(area, has_steps ? 1 + LAST_LESSON : 1);
    Phrase score = words_puzzle_score(puzzles);
    if (canvas_paragraph_height(area.width, score.text) <= area.height)
        canvas_paragraph(area, ALIGN_LEFT, STYLE_FAINT, score.text);
}

static Phrase news(const Ui *ui)
{
    const Puzzles *puzzles = puzzles_of(ui);
    if (puzzles->stage == PUZZLE_ENDED)
        return puzzles->ending;
    if (puzzles->stage == PUZZLE_WAITING)
        return puzzles->review ? words_review_progress(puzzles->review)
                               : phrase("%s", _("Making a puzzle..."));
    // Above the invitation's button, the status has room for only one of the two.
    Phrase outcome =
        puzzles_have_finished_course(puzzles) ? (Phrase){""} : words_puzzle_outcome(puzzles);
    phrase_add(&outcome, " ", words_puzzle_progress(puzzles).text);
    if (*outcome.text || puzzles->stage != PUZZLE_POSED)
        return outcome;
    if (puzzles->posed.lesson != NO_LESSON)
        return phrase("%s", words_lesson_rule(puzzles->posed.lesson));
    // Without a game, the title does not say how many in a row win.
    return phrase(_("%s (%s)."), words_puzzle_task(puzzles).text,
                  words_puzzle_details(puzzles).text);
}

static void add_status(const Ui *ui, Status *status)
{
    if (!*status->text.text)
        status->text = news(ui);
}

const Page PUZZLES_PAGE = {
    .buttons = buttons,
    .act = act,
    .picture = fill_picture,
    .draw_panel = draw_panel,
    .body_input = body_input,
    .status = add_status,
    .help = add_help,
    .on_study = on_study,
    .contexts = IN_PUZZLE,
};
