// Solving puzzles: the daemon's, or the mistakes of the round under review.

#include "screen/board.h"
#include "screen/decoder.h"
#include "screen/help.h"
#include "screen/widgets.h"
#include "words/game.h"
#include "words/study.h"

static const Practice *practice_of(const Ui *ui)
{
    return &ui->view->analyses.practice;
}

static bool awaits_move(const Practice *practice)
{
    return practice->stage == PRACTICE_POSED || practice_is_waiting(practice);
}

// Input

// After a wrong move the buttons have the focus, but a cell can still be clicked or typed.
static BodyInput body_input(const Ui *ui)
{
    return awaits_move(practice_of(ui)) ? BODY_CURSOR : BODY_TYPING;
}

static void add_verb(Menu *menu, Verb verb, const char *label)
{
    menu_add(menu, (Action){ACTION_VERB, (int)verb}, label, verb_info(verb)->key);
}

// They stay in place from one stage to the next.
static void buttons(const Ui *ui, Menu *menu)
{
    const Practice *practice = practice_of(ui);
    if (practice->stage != PRACTICE_ENDED) {
        add_verb(menu, VERB_NEXT, _("Next puzzle"));
        add_verb(menu, VERB_TRY, _("Try again"));
        add_verb(menu, VERB_SOLUTION, _("Show the solution"));
    }
    menu_add(menu, (Action){ACTION_BACK, 0},
             practice->is_from_review ? _("Back to the review") : _("Back"), ESCAPE);
}

static void go_back(Ui *ui)
{
    const Practice *practice = practice_of(ui);
    if (!practice->is_from_review) {
        model_stop_review(ui->model);
        ui_return_to(ui, ui->came_from);
        return;
    }
    if (practice->next_ply > 0)
        model_go_to(ui->model, practice->next_ply - 1);
    ui_return_to(ui, &REVIEW_PAGE);
}

static void act(Ui *ui, Action action)
{
    if (action.kind == ACTION_BACK) {
        go_back(ui);
    } else if (practice_is_waiting(practice_of(ui))) {
        return;
    } else if (action.kind == ACTION_CELL) {
        ui->cursor = action.value;
        model_solve(ui->model, VERB_MOVE, action.value);
    } else if (action.kind == ACTION_VERB) {
        model_solve(ui->model, (Verb)action.value, NO_CELL);
    }
}

// Enter always does the likeliest thing.
static void on_model(Ui *ui, ModelEvent event)
{
    const Practice *practice = practice_of(ui);
    const CellList *moves = &practice->puzzle.moves;
    if (practice->is_from_review)
        ui_follow_game(ui, event);
    if (event != MODEL_PRACTICE || ui->dialog.kind != DIALOG_NONE)
        return;
    ui_reset_focus(ui);
    if (practice->stage == PRACTICE_FAILED)
        ui->focus = (Action){ACTION_VERB, VERB_TRY};
    if (practice->stage == PRACTICE_POSED && !practice->is_scored && !practice->goes_on &&
        moves->count > 0)
        ui->cursor = moves->items[moves->count - 1];
}

static void add_help(const Ui *ui, Help *help)
{
    (void)ui;
    help_add(help, _("Click, b2"), _("play that cell"));
    help_add(help, _("Arrows"), _("move the cursor"));
    help_add(help, _("Enter, Space"), _("play, or press a button"));
    help_add(help, phrase("%c", verb_info(VERB_NEXT)->key).text, _("go to the next puzzle"));
    help_add(help, phrase("%c", verb_info(VERB_TRY)->key).text, _("take back a wrong move"));
    help_add(help, phrase("%c", verb_info(VERB_SOLUTION)->key).text, _("show the solution"));
    help->note = phrase("%s", _("A win in 3 takes three of your own moves, the last included. Any "
                                "move that is proved to win is right. Lit cells show the reason."));
}

// Drawing

static void fill_picture(const Ui *ui, Picture *picture)
{
    const Practice *practice = practice_of(ui);
    const CellList *moves = &practice->puzzle.moves;
    const Reason *reason = practice_reason(practice);
    CellList line = practice_line(practice);
    Mark mover = mark_of_ply(moves->count);
    if (!practice_has_puzzle(practice))
        return;
    for (int ply = 0; ply < moves->count; ply++) {
        picture->last_move = moves->items[ply];
        picture->cells[picture->last_move] = mark_of_ply(ply);
    }
    picture->outlined_by = mover;
    if (line.count == 1) {
        picture->last_move = line.items[0];
        picture->cells[picture->last_move] = mover;
    } else if (line.count > 1) {
        picture->last_move = NO_CELL;
        picture_add_line(picture, &line, mover);
    }
    if (reason && reason->kind == REASON_WINS && reason->subject == SUBJECT_MOVE)
        picture->winning = reason->marks;
    else if (reason)
        picture->lit = reason_cells(reason);
}

static Phrase headline(const Practice *practice)
{
    if (practice->stage == PRACTICE_SOLVED)
        return phrase("%s", _("Solved!"));
    if (practice_has_puzzle(practice))
        return words_puzzle_task(practice);
    return phrase("%s",
                  practice->stage == PRACTICE_ENDED ? _("No more puzzles") : _("One moment..."));
}

static void draw_panel(Ui *ui, Panel *panel)
{
    enum { TEXT_ROWS = 3 };
    const Practice *practice = practice_of(ui);
    panel_headline(panel, practice->stage == PRACTICE_SOLVED ? STYLE_GOOD : STYLE_STRONG,
                   headline(practice).text);
    Rect area = panel_take(panel, clamp(panel_spare_rows(panel), 0, TEXT_ROWS));
    area = rect_inset(area, panel->spacious, 0);
    if (area.height > 0 && practice_has_puzzle(practice)) {
        int used = board_draw_side(panel->board, (Point){area.x, area.y},
                                   mark_of_ply(practice->puzzle.moves.count)) +
                   1;
        canvas_text((Rect){area.x + used, area.y, area.width - used, 1}, ALIGN_LEFT, STYLE_PLAIN,
                    words_puzzle_number(practice).text);
    }
    canvas_paragraph(rect_below(area, 1), ALIGN_LEFT, STYLE_FAINT,
                     words_puzzle_score(practice).text);
}

static Phrase news(const Ui *ui)
{
    const Practice *practice = practice_of(ui);
    if (practice->stage == PRACTICE_ENDED)
        return practice->ending;
    if (practice->stage == PRACTICE_WAITING)
        return practice->is_from_review ? words_review_progress(&ui->view->analyses.review)
                                        : phrase("%s", _("Making a puzzle..."));
    Phrase outcome = words_puzzle_outcome(practice);
    // Without a game, the title does not say how many in a row win.
    if (!*outcome.text && practice->stage == PRACTICE_POSED)
        return phrase(_("%s (%s)."), words_puzzle_task(practice).text,
                      words_rules(practice->rules).text);
    return outcome;
}

static void add_status(const Ui *ui, Status *status)
{
    if (!*status->text.text)
        status->text = news(ui);
}

const Page PRACTICE_PAGE = {
    .buttons = buttons,
    .act = act,
    .picture = fill_picture,
    .draw_panel = draw_panel,
    .body_input = body_input,
    .status = add_status,
    .help = add_help,
    .on_model = on_model,
};
