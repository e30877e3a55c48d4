#include "line/review.h"

#include "clock.h"
#include "commands/json.h"
#include "line/output.h"
#include "study/review.h"
#include "words/game.h"
#include "words/study.h"

enum { FIRST_PROGRESS_MS = 500, PROGRESS_MS = 2000 };

ReviewProgress review_progress_begin(void)
{
    return (ReviewProgress){.progress_due_ms = clock_ms() + FIRST_PROGRESS_MS};
}

void review_print_reasoned(Output *output, Rules rules, Phrase text, const Reason *reason)
{
    if (*text.text && reason)
        phrase_add(&text, " ", words_reason_cells(rules, reason).text);
    output_line(output, text.text);
}

Snapshot review_board_after(Rules rules, const CellList *moves)
{
    Snapshot board = {.rules = rules, .moves = *moves};
    snapshot_board_at(&board, moves->count, board.cells);
    return board;
}

void review_print_record(Output *output, const Snapshot *record)
{
    output_line(output, phrase(_("X: %s. O: %s. %s."), words_player(record, MARK_X).text,
                               words_player(record, MARK_O).text, words_rules(record->rules).text)
                            .text);
    if (!output->brief)
        output_board(output, record);
    output_line(output, words_ending(record).text);
    output_line(output, words_state(record).text);
}

static void list_moves(Output *output, const Snapshot *game, const Review *review)
{
    bool has_estimates = review_has_chances(review) && !review_is_proved(review);
    output_line(output, has_estimates
                            ? _("Each move, and the chances after it (\"about\" is an estimate):")
                            : _("Each move, and what the choices were proved to be worth:"));
    for (int ply = 0; ply < review->moves.count; ply++) {
        Phrase line = phrase("%3d. %s %s", ply + 1, words_mark(mark_of_ply(ply)),
                             words_cell(game->rules, review->moves.items[ply]).text);
        if (has_estimates)
            phrase_add(&line, "   ", words_standing(review, ply + 1).text);
        phrase_add(&line, "   ", words_choices(game->rules, &review->positions[ply]).text);
        output_line(output, line.text);
    }
}

static void tell_whole(Output *output, const Snapshot *game, const Review *review)
{
    list_moves(output, game, review);
    Mistakes mistakes = mistakes_pick(review);
    for (int ply = 0; ply < review->moves.count; ply++) {
        if (mistakes.at[ply] == MISTAKE_NONE)
            continue;
        review_print_reasoned(output, game->rules,
                              words_mistake(game, review, ply, mistakes.at[ply]),
                              mistakes_reason(review, ply));
        Phrase win = words_win(game->rules, review_win(review, ply));
        if (*win.text)
            output_line(output, phrase("  %s", win.text).text);
    }
    if (mistakes.count == 0)
        output_line(output, words_no_mistake(review));
    if (output->interactive)
        output_line(output,
                    _("Type show N to see move N, try N to play on from there, or practice to "
                      "solve the mistakes."));
}

// Not for a script, which gets each mistake once, at the end, when no worse one can displace it.
static void tell_new_mistakes(ReviewProgress *progress, Output *output, const Snapshot *game,
                              const Review *review)
{
    Mistakes mistakes = mistakes_pick(review);
    for (int ply = review->moves.count - 1; ply >= 0; ply--) {
        if (mistakes.at[ply] == MISTAKE_NONE || progress->told[ply])
            continue;
        Phrase mistake = words_mistake(game, review, ply, mistakes.at[ply]);
        output_line(output, phrase("  %s", mistake.text).text);
        progress->told[ply] = true;
    }
}

void review_print_progress(ReviewProgress *progress, Output *output, const ModelView *view)
{
    const Review *review = &view->analyses.review;
    bool is_secret = view->analyses.practice.stage != PRACTICE_OFF; // it holds the solutions
    if (review_is_complete(review) && !is_secret) {
        tell_whole(output, &view->game, review);
    } else if (clock_ms() >= progress->progress_due_ms) {
        output_line(output, words_review_progress(review).text);
        if (output->interactive && !is_secret)
            tell_new_mistakes(progress, output, &view->game, review);
        progress->progress_due_ms = clock_ms() + PROGRESS_MS;
    }
}

// The analysis board

// Whether it stands before one of the round's own moves, which is then under discussion.
static bool is_at_move(const ModelView *view)
{
    const AnalysisBoard *board = &view->analyses.board;
    return !analysis_board_in_variation(board) && board->ply < view->game.moves.count;
}

static Snapshot shown_board(const ModelView *view)
{
    const AnalysisBoard *board = &view->analyses.board;
    CellList moves = board->line;
    moves.count = board->ply + is_at_move(view);
    return review_board_after(view->game.rules, &moves);
}

static void tell_move(Output *output, const ModelView *view, int ply)
{
    const Snapshot *game = &view->game;
    const Review *review = &view->analyses.review;
    const Analysis *position = review_position(review, ply);
    if (!position)
        return;
    output_line(output, words_evaluation(review, ply).text);
    review_print_reasoned(output, game->rules,
                          words_mistake(game, review, ply, mistakes_at(review, ply)),
                          mistakes_reason(review, ply));
    output_line(output, words_choices(game->rules, position).text);
    output_line(output, words_win(game->rules, review_win(review, ply)).text);
}

void review_print_place(Output *output, const ModelView *view)
{
    const Snapshot *game = &view->game;
    const AnalysisBoard *board = &view->analyses.board;
    Snapshot shown = shown_board(view);
    if (analysis_board_in_variation(board)) {
        output_line(output, words_variation(game->rules, board).text);
    } else if (is_at_move(view)) {
        output_line(output, phrase(_("Move %d of %d"), board->ply + 1, game->moves.count).text);
        output_line(output, words_move(game, board->ply).text);
    } else {
        output_line(output, phrase(_("Analysis board: %s."), words_rules(game->rules).text).text);
    }
    if (!output->brief)
        output_board(output, &shown);
    if (is_at_move(view))
        tell_move(output, view, board->ply);
}

static void tell_candidate(Output *output, Rules rules, int ply, const Candidate *candidate)
{
    Phrase text = phrase("  %s", words_candidate(rules, candidate).text);
    phrase_add(&text, " ", words_sequel(rules, candidate, ply).text);
    output_line(output, text.text);
}

void review_print_candidates(Output *output, const ModelView *view)
{
    const AnalysisBoard *board = &view->analyses.board;
    const Position *position = analysis_board_position(board);
    const char *mover = words_mark(mark_of_ply(board->ply));
    if (position->state != POSITION_ANALYZED) {
        output_line(output, position->state == POSITION_REFUSED ? position->refusal.text
                                                                : words_position(position).text);
        return;
    }
    output_line(output, is_at_move(view)
                            ? phrase(_("The best choices for move %d:"), board->ply + 1).text
                            : phrase(_("%s to move. The best moves:"), mover).text);
    BestMoves candidates = analysis_board_candidates(board, &view->analyses.review);
    for (int i = 0; i < candidates.count; i++)
        tell_candidate(output, view->game.rules, board->ply, &candidates.items[i]);
}

Phrase review_prompt(const ModelView *view)
{
    const AnalysisBoard *board = &view->analyses.board;
    if (analysis_board_in_variation(board))
        return phrase("%s", _("What next? (a cell, back, return, try, quit)"));
    if (board->is_open && is_at_move(view))
        return phrase(snapshot_is_record(&view->game) || view->game.you == MARK_NONE
                          ? _("What next? (a cell in place of move %d, next, back, try, quit)")
                          : _("What next? (a cell in place of move %d, next, back, try, again)"),
                      board->ply + 1);
    return phrase("%s", view->game.moves.count == 0
                            ? _("What next? (a cell, quit)")
                            : _("What next? (show N, try N, a cell, practice, quit)"));
}

void review_print_help(Output *output)
{
    static const Verb VERBS[] = {VERB_NEXT,    VERB_PREVIOUS, VERB_RETURN,
                                 VERB_MISTAKE, VERB_ANALYZE,  VERB_PRACTICE};
    output_line(output, _("Type a cell to start a variation, or to go on with it."));
    for (size_t i = 0; i < COUNT_OF(VERBS); i++)
        output_usage(output, VERBS[i], _(verb_info(VERBS[i])->help));
}

// NO_PLY, after saying why, unless the number is from 1 to `last`.
static int ply_meant(Output *output, const ModelView *view, int number, int last)
{
    const Snapshot *game = &view->game;
    const char *objection = verb_objection(VERB_REVIEW, game);
    int ply = number > 0 ? number - 1 : mistakes_decisive(&view->analyses.review, game->you);
    if (!objection && ply != NO_PLY && ply < last)
        return ply;
    Phrase advice = phrase(_("Add the number of a move, from 1 to %d."), last);
    output_line(output, objection ? objection : advice.text);
    return NO_PLY;
}

static void go_to(Output *output, Model *model, int ply)
{
    if (ply == NO_PLY)
        return;
    model_go_to(model, ply);
    review_print_place(output, model_view(model));
}

static void try_again(Output *output, Model *model, const Setup *usual, int number)
{
    const ModelView *view = model_view(model);
    if (number > 0 || !view->analyses.board.is_open) {
        int last = view->game.moves.count + review_could_go_on(&view->game);
        int ply = ply_meant(output, view, number, last);
        if (ply == NO_PLY)
            return;
        model_go_to(model, ply);
    }
    model_try_again(model, usual);
    if (output->interactive)
        output_line(output, _("Type return to come back to the review."));
}

static void go_to_mistake(Output *output, Model *model, int after)
{
    int ply = mistakes_next(&model_view(model)->analyses.review, after);
    if (ply == NO_PLY)
        output_line(output, _("No mistake is known."));
    go_to(output, model, ply);
}

// False if the verb is not the analysis board's. A closed board counts as at the end of the round.
static bool run_on_board(Output *output, Model *model, Typed typed)
{
    const ModelView *view = model_view(model);
    const AnalysisBoard *board = &view->analyses.board;
    bool in_variation = analysis_board_in_variation(board);
    int ply = board->is_open ? board->ply : view->game.moves.count;
    int step = typed.verb == VERB_NEXT ? 1 : -1;
    if ((typed.verb == VERB_UNDO || typed.verb == VERB_TAKEBACK) && review_is_open(view))
        typed.verb = VERB_PREVIOUS;
    bool steps = typed.verb == VERB_NEXT || typed.verb == VERB_PREVIOUS;
    if (board->is_open && (steps || typed.verb == VERB_ANALYZE)) {
        model_step(model, steps ? step : 0);
        review_print_place(output, view);
    } else if (steps || typed.verb == VERB_ANALYZE) {
        go_to(output, model, steps && ply > 0 ? ply + step : ply);
    } else if (typed.verb == VERB_RETURN) {
        go_to(output, model, in_variation ? board->branch : ply);
    } else if (typed.verb == VERB_MISTAKE) {
        go_to_mistake(output, model, ply);
    } else if (typed.verb == VERB_PRACTICE) {
        model_practice_mistakes(model);
    } else if (typed.kind == TYPED_CELL && review_is_open(view)) {
        if (model_vary(model, typed.cell))
            review_print_place(output, view);
    } else {
        Snapshot shown = shown_board(view);
        return board->is_open && (in_variation || typed.verb != VERB_MOVES) &&
               output_describe(output, &shown, typed);
    }
    return true;
}

bool review_is_open(const ModelView *view)
{
    return snapshot_is_record(&view->game) || view->analyses.board.is_open ||
           view->analyses.review.position_count > 0;
}

bool review_run(Output *output, Model *model, const Setup *usual, Typed typed)
{
    const ModelView *view = model_view(model);
    const Analyses *analyses = &view->analyses;
    bool leaves =
        typed.verb == VERB_RETURN || (typed.verb == VERB_PREVIOUS && !review_is_open(view));
    if (leaves && analyses_have_bookmark(analyses) &&
        !analysis_board_in_variation(&analyses->board)) {
        output_line(output, model_return_to_review(model).text);
        review_print_place(output, view);
    } else if (typed.verb == VERB_SHOW) {
        go_to(output, model, ply_meant(output, view, typed.number, view->game.moves.count));
    } else if (typed.verb == VERB_TRY) {
        try_again(output, model, usual, typed.number);
    } else if (view->game.phase == PHASE_OVER) {
        return run_on_board(output, model, typed);
    } else if (typed.verb == VERB_ANALYZE || typed.verb == VERB_PRACTICE) {
        output_line(output, verb_objection(VERB_REVIEW, &view->game));
    } else {
        return false;
    }
    return true;
}

// JSON

static json_t *mistakes_as_json(Rules rules, const Review *review)
{
    Mistakes mistakes = mistakes_pick(review);
    json_t *array = json_array();
    for (int ply = 0; ply < review->moves.count; ply++) {
        Mistake mistake = mistakes.at[ply];
        if (mistake == MISTAKE_NONE)
            continue;
        int better = mistake_has_better_move(mistake) ? review->positions[ply].best : NO_CELL;
        json_t *item = json_pack("{s:i, s:o, s:o, s:o, s:b}", "move", ply + 1, "side",
                                 as_json_mark(mark_of_ply(ply)), "cell",
                                 as_json_cell(rules, review->moves.items[ply]), "better",
                                 as_json_cell(rules, better), "proved", mistake_is_proved(mistake));
        array = as_json_append(array, item);
    }
    return array;
}

static json_t *chance_as_json(int chance)
{
    return chance == NO_CHANCE_KNOWN ? json_null() : json_integer(chance);
}

static json_t *chances_as_json(const Review *review)
{
    json_t *array = json_array();
    for (int ply = 1; ply <= review->moves.count; ply++)
        array = as_json_append(array, chance_as_json(review_chance(review, ply, MARK_X)));
    return array;
}

int review_print_json(const Snapshot *game, const Review *review)
{
    return as_json_print(json_pack(
        "{s:o, s:o, s:o, s:o, s:o}", "rules", as_json_rules(game->rules), "moves",
        as_json_cells(game->rules, &game->moves), "winner", as_json_mark(game->winner), "mistakes",
        mistakes_as_json(game->rules, review), "chances", chances_as_json(review)));
}

static const char *const VERDICT_NAMES[] = {
    [VERDICT_WIN] = "win", [VERDICT_DRAW] = "draw", [VERDICT_LOSS] = "loss"};

static json_t *candidates_as_json(Rules rules, const BestMoves *candidates)
{
    json_t *array = json_array();
    for (int i = 0; i < candidates->count; i++) {
        const Candidate *move = &candidates->items[i];
        json_t *item =
            json_pack("{s:o, s:s?, s:o, s:o}", "cell", as_json_cell(rules, move->cell), "verdict",
                      VERDICT_NAMES[move->value.verdict], "chance", chance_as_json(move->chance),
                      "line", as_json_cells(rules, &move->line));
        array = as_json_append(array, item);
    }
    return array;
}

int review_print_position_json(Rules rules, const Position *position)
{
    bool is_final = position->state == POSITION_FINAL;
    return as_json_print(
        json_pack("{s:o, s:o, s:o, s:o, s:s?, s:o, s:o}", "rules", as_json_rules(rules), "moves",
                  as_json_cells(rules, &position->moves), "to_move",
                  as_json_mark(is_final ? MARK_NONE : mark_of_ply(position->moves.count)), "winner",
                  as_json_mark(position->winner), "verdict", VERDICT_NAMES[position->verdict],
                  "chance", chance_as_json(is_final ? NO_CHANCE_KNOWN : position->chance),
                  "candidates", candidates_as_json(rules, &position->candidates)));
}
