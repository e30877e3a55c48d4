#include "line/review.h"

#include "clock.h"
#include "game/review.h"
#include "game/review_words.h"
#include "game/words.h"
#include "line/json.h"
#include "line/output.h"

enum { FIRST_PROGRESS_MS = 500, PROGRESS_MS = 2000 };

ReviewProgress review_progress_begin(void)
{
    return (ReviewProgress){.progress_due_ms = clock_ms() + FIRST_PROGRESS_MS};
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
        output_line(output, words_mistake(game, review, ply, mistakes.at[ply]).text);
        Phrase win = words_win(game->rules, review_win(review, ply));
        if (*win.text)
            output_line(output, phrase("  %s", win.text).text);
    }
    if (mistakes.count == 0)
        output_line(output, words_no_mistake(review));
    if (output->interactive)
        output_line(output, _("Type show N to see move N, or try N to play on from there."));
}

// A script gets each mistake once, at the end, when no worse one can displace it.
static void tell_progress(ReviewProgress *progress, Output *output, const Snapshot *game,
                          const Review *review)
{
    output_line(output, words_review_progress(review).text);
    Mistakes mistakes = mistakes_pick(review);
    for (int ply = review->moves.count - 1; ply >= 0 && output->interactive; ply--) {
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
    if (review_is_complete(review)) {
        tell_whole(output, &view->game, review);
    } else if (clock_ms() >= progress->progress_due_ms) {
        tell_progress(progress, output, &view->game, review);
        progress->progress_due_ms = clock_ms() + PROGRESS_MS;
    }
}

// NO_PLY, after saying why, unless the number is from 1 to `last`.
static int ply_meant(Output *output, const ModelView *view, int number, int last)
{
    const Snapshot *game = &view->game;
    const char *objection = verb_objection(VERB_REVIEW, game);
    int ply = number > 0 ? number - 1 : mistakes_first(&view->analyses.review, game->you);
    if (!objection && ply != NO_PLY && ply < last)
        return ply;
    Phrase advice = phrase(_("Add the number of a move, from 1 to %d."), last);
    output_line(output, objection ? objection : advice.text);
    return NO_PLY;
}

void review_print_move(Output *output, const ModelView *view, int number)
{
    const Snapshot *game = &view->game;
    const Review *review = &view->analyses.review;
    int ply = ply_meant(output, view, number, game->moves.count);
    if (ply == NO_PLY)
        return;
    Snapshot then = *game;
    then.moves.count = ply + 1;
    then.winning_cells.count = 0;
    snapshot_board_at(game, ply + 1, then.cells);
    output_line(output, phrase(_("Move %d of %d"), ply + 1, game->moves.count).text);
    output_line(output, words_move(game, ply).text);
    output_board(output, &then);
    if (!review_position(review, ply))
        return;
    output_line(output, words_evaluation(review, ply).text);
    output_line(output, words_mistake(game, review, ply, mistakes_at(review, ply)).text);
    output_line(output, words_choices(game->rules, &review->positions[ply]).text);
    output_line(output, words_win(game->rules, review_win(review, ply)).text);
}

void review_try_from(Output *output, Model *model, const Setup *usual, int number)
{
    const ModelView *view = model_view(model);
    int last = view->game.moves.count + review_could_go_on(&view->game);
    int ply = ply_meant(output, view, number, last);
    if (ply == NO_PLY)
        return;
    Setup setup = review_retry(&view->game, ply, usual);
    model_start(model, &setup, NO_CELL);
}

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

static json_t *chances_as_json(const Review *review)
{
    json_t *array = json_array();
    for (int ply = 1; ply <= review->moves.count; ply++) {
        int chance = review_chance(review, ply, MARK_X);
        array =
            as_json_append(array, chance == NO_CHANCE_KNOWN ? json_null() : json_integer(chance));
    }
    return array;
}

int review_print_json(const Snapshot *game, const Review *review)
{
    return as_json_print(json_pack(
        "{s:o, s:o, s:o, s:o, s:o}", "rules", as_json_rules(game->rules), "moves",
        as_json_cells(game->rules, &game->moves), "winner", as_json_mark(game->winner), "mistakes",
        mistakes_as_json(game->rules, review), "chances", chances_as_json(review)));
}
