#include "line/output.h"

#include "clock.h"
#include "game/clocks.h"
#include "numbers.h"
#include "words/game.h"

#include <stdio.h>
#include <string.h>

void output_end_prompt(Output *output)
{
    if (output->prompted && output->interactive)
        putchar('\n');
    output->prompted = false;
}

void output_line(Output *output, const char *text)
{
    if (!*text)
        return;
    output_end_prompt(output);
    puts(text);
}

void output_gap(Output *output)
{
    output_end_prompt(output);
    putchar('\n');
}

void output_prompt(Output *output, const char *text)
{
    if (!output->prompted)
        printf("%s%c", text, output->interactive ? ' ' : '\n');
    output->prompted = true;
}

// `place` counts from the top.
static int row_at(const Output *output, const Snapshot *game, int place)
{
    return output->flipped ? game->rules.height - 1 - place : place;
}

static void print_digit_board(Output *output, const Snapshot *game)
{
    for (int place = 0; place < game->rules.height; place++) {
        int row = row_at(output, game, place);
        Phrase line = {" "};
        for (int column = 0; column < game->rules.width; column++) {
            int cell = row * game->rules.width + column;
            Mark mark = game->cells[cell];
            phrase_add(&line, "  ", mark ? words_mark(mark) : phrase("%d", cell + 1).text);
        }
        output_line(output, line.text);
    }
}

// The last move stands in brackets.
static void print_lettered_board(Output *output, const Snapshot *game)
{
    Phrase letters = {"  "};
    for (int column = 0; column < game->rules.width; column++)
        phrase_add(&letters, "  ", phrase("%c", 'a' + column).text);
    output_line(output, letters.text);

    int last = snapshot_last_move(game);
    for (int place = 0; place < game->rules.height; place++) {
        int row = row_at(output, game, place);
        Phrase line = phrase("%2d", row + 1);
        const char *gap = " ";
        for (int column = 0; column < game->rules.width; column++) {
            int cell = row * game->rules.width + column;
            const char *mark = game->cells[cell] ? words_mark(game->cells[cell]) : ".";
            phrase_add(&line, gap, phrase(cell == last ? "[%s]" : " %s", mark).text);
            gap = cell == last ? "" : " ";
        }
        output_line(output, line.text);
    }
}

void output_board(Output *output, const Snapshot *game)
{
    output_gap(output);
    if (rules_have_digits(game->rules))
        print_digit_board(output, game);
    else
        print_lettered_board(output, game);
    output_gap(output);
}

static void tell_round(Output *output, const Snapshot *told, const Snapshot *game)
{
    if (told->phase == PHASE_WAITING) {
        Mark guest = told->players[MARK_X].seated ? MARK_O : MARK_X;
        output_line(output, words_arrival(game, guest).text);
    }
    output_line(output, phrase(_("Round %u. X: %s. O: %s."), game->round,
                               words_player(game, MARK_X).text, words_player(game, MARK_O).text)
                            .text);
}

// Returns whether the board looks different.
static bool tell_moves(Output *output, const Snapshot *told, const Snapshot *game)
{
    enum { RECALLED_MOVES = 2 }; // of a round that is met under way
    bool same_round = told->id == game->id && told->round == game->round;
    int known = game->moves.count - RECALLED_MOVES;
    if (game->fair_opening && known <= game->opening_count)
        known = game->opening_count;
    if (same_round)
        known = cell_list_common_start(&told->moves, &game->moves);
    else
        tell_round(output, told, game);
    if (!same_round && game->fair_opening)
        output_line(output, phrase(_("The fair opening: %s."),
                                   words_stones(game, 0, game->opening_count).text)
                                .text);
    if (!same_round && known > (game->fair_opening ? game->opening_count : 0) && output->brief)
        output_line(output, _("The round is under way. Type moves to hear them all."));

    bool undone = same_round && known < told->moves.count;
    output_line(output, words_taken_back(told, game).text);
    for (int ply = known; ply < game->moves.count; ply++)
        output_line(output, words_move(game, ply).text);
    output_line(output, words_lapsed_offer(told, game).text);
    return !same_round || undone || known < game->moves.count;
}

static void introduce(Output *output, const Snapshot *game)
{
    output_line(output, phrase(_("Game %llu: %s."), (unsigned long long)game->id,
                               words_rules(game->rules).text)
                            .text);
    if (snapshot_has_clock(game))
        output_line(
            output,
            phrase(_("The clock gives each side %s, plus %s a move."),
                   words_duration((int)clock_seconds_rounded_up(game->clock.base_ms)).text,
                   words_duration((int)clock_seconds_rounded_up(game->clock.increment_ms)).text)
                .text);
}

static void output_clocks(Output *output, const ModelView *view)
{
    Phrase clocks = words_clocks(&view->game, &view->countdowns);
    output_line(output, *clocks.text ? phrase(_("Clocks: %s"), clocks.text).text
                                     : _("No clock is running."));
}

static void tell_streak(Output *output, const Model *model)
{
    Level level = model_suggested_level(model);
    if (level == LEVEL_UNKNOWN)
        return;
    Phrase text = words_streak(&model_view(model)->game, level);
    phrase_add(&text, " ", phrase(_("To play it, type: level %d"), (int)level).text);
    output_line(output, text.text);
}

static void tell_position(Output *output, const Snapshot *told, const Model *model)
{
    const Snapshot *game = &model_view(model)->game;
    if (told->id != game->id)
        introduce(output, game);
    if (game->phase == PHASE_WAITING)
        output_line(output, model_invitation(model).text);
    // The computer's answer is about to follow, and a big board twice a turn is too much to hear.
    bool fleeting = game->players[game->to_move].level != LEVEL_PERSON;
    if (game->round > 0 && tell_moves(output, told, game) && !fleeting && !output->brief)
        output_board(output, game);

    output_line(output, words_ending(game).text);
    // On the player's turn, the prompt says these two.
    if (!snapshot_is_my_turn(game) && game->phase == PHASE_PLAYING && snapshot_has_clock(game))
        output_clocks(output, model_view(model));
    if (!snapshot_is_my_turn(game) && !(fleeting && output->brief))
        output_line(output, words_state(game).text);
    output_line(output, words_first_move(game, &model_view(model)->countdowns).text);
    if (game->phase == PHASE_OVER && game->round > 0)
        output_line(output, words_score(game).text);
    tell_streak(output, model);
}

static void tell_presence(Output *output, const Snapshot *told, const Model *model)
{
    const Snapshot *game = &model_view(model)->game;
    Mark was_absent = told->id == game->id ? snapshot_absentee(told) : MARK_NONE;
    if (snapshot_absentee(game) == was_absent)
        return;
    if (game->players[was_absent].connected)
        output_line(output, phrase(_("%s is back."), words_player(game, was_absent).text).text);
    output_line(output, words_absence(game, model_view(model)->countdowns.claim_seconds).text);
}

static void tell_offer(Output *output, const Snapshot *told, const Snapshot *game)
{
    Phrase news = words_offer(game);
    if (strcmp(news.text, words_offer(told).text) == 0 && told->revision == game->revision)
        return;
    Offer offer = snapshot_opponents_offer(game);
    if (offer == OFFER_DRAW)
        phrase_add(&news, " ", _("Type draw to accept, or decline."));
    else if (offer == OFFER_TAKEBACK)
        phrase_add(&news, " ", _("Type takeback to allow it, or decline."));
    output_line(output, news.text);
}

void output_news(Output *output, const Snapshot *told, const Model *model)
{
    const Snapshot *game = &model_view(model)->game;
    if (!snapshot_same_position(told, game))
        tell_position(output, told, model);
    tell_presence(output, told, model);
    tell_offer(output, told, game);
    if (game->dead_position && !told->dead_position) {
        output_line(output, words_dead_position(game).text);
        if (game->you != MARK_NONE)
            output_line(output, _("Type draw to end the round as a draw."));
    }
}

void output_countdowns(Output *output, const Countdowns *told, const ModelView *view)
{
    const Snapshot *game = &view->game;
    const Countdowns *now = &view->countdowns;
    if (told->claim_seconds > 0 && now->claim_seconds == 0 && game->phase == PHASE_PLAYING &&
        game->you != MARK_NONE)
        output_line(output, words_absence(game, 0).text);
    if (now->stall > told->stall)
        output_line(output, words_stalling(game, now).text);
    if (told->abort_seconds > ABORT_WARNING_SECONDS && now->abort_seconds <= ABORT_WARNING_SECONDS)
        output_line(output, words_first_move(game, now).text);
    if (!told->is_short_of_time)
        output_line(output, words_short_of_time(game, now).text);
}

static void explain_moving(Output *output, Rules rules)
{
    output_line(output,
                phrase(rules.exact
                           ? _("Get exactly %d of your marks in a row: across, down or diagonally. "
                               "A longer line does not win.")
                           : _("Get %d of your marks in a row: across, down or diagonally."),
                       rules.in_a_row)
                    .text);
    output_line(output, _("To move, type a column and a row (b2), or row,column (2,2)."));
    if (rules_have_digits(rules))
        output_line(output, _("Or type the digit that the board shows in the cell (5)."));
}

static const char *help_for(const Model *model, Verb verb)
{
    if (verb != VERB_QUIT || model_offers(model, VERB_MOVE))
        return _(verb_info(verb)->help);
    return snapshot_is_record(&model_view(model)->game) ? _("leave the review")
                                                        : _("stop watching");
}

void output_usage(Output *output, Verb verb, const char *help)
{
    output_line(output, phrase("  %-7s %s", _(verb_info(verb)->usage), help).text);
}

void output_help(Output *output, const Model *model, Rules rules)
{
    if (model_offers(model, VERB_MOVE))
        explain_moving(output, rules);
    for (Verb verb = VERB_NONE; verb < VERB_COUNT; verb++)
        if (verb_info(verb)->usage && model_offers(model, verb))
            output_usage(output, verb, help_for(model, verb));
}

static void list_moves(Output *output, const Snapshot *game)
{
    if (game->moves.count == 0)
        output_line(output, _("No move has been played yet."));
    for (int ply = 0; ply < game->moves.count; ply++)
        output_line(output, phrase(_("Move %d: %s at %s."), ply + 1, words_mark(mark_of_ply(ply)),
                                   words_cell(game->rules, game->moves.items[ply]).text)
                                .text);
}

// In their order along the line, so that a run can be heard as one.
static Phrase marks_along(const Snapshot *game, int first, int step, int count)
{
    Phrase marks = {""};
    for (int cell = first; cell < first + step * count; cell += step)
        if (game->cells[cell] != MARK_NONE)
            phrase_add(&marks, ", ",
                       phrase(_("%s at %s"), words_mark(game->cells[cell]),
                              words_cell(game->rules, cell).text)
                           .text);
    return marks;
}

static Phrase describe_row(const Snapshot *game, int row)
{
    Rules rules = game->rules;
    if (row < 1 || row > rules.height)
        return phrase(_("Type row and a number from 1 to %d, such as row 2."), rules.height);
    Phrase marks = marks_along(game, (row - 1) * rules.width, 1, rules.width);
    return *marks.text ? phrase(_("Row %d: %s."), row, marks.text)
                       : phrase(_("Row %d is empty."), row);
}

static Phrase describe_column(const Snapshot *game, int column)
{
    Rules rules = game->rules;
    if (column < 1 || column > rules.width)
        return phrase(_("Type column and a letter from a to %c, such as column b."),
                      'a' + rules.width - 1);
    int letter = 'a' + column - 1;
    Phrase marks = marks_along(game, column - 1, rules.width, rules.height);
    return *marks.text ? phrase(_("Column %c: %s."), letter, marks.text)
                       : phrase(_("Column %c is empty."), letter);
}

// `step` is 1 for the diagonal that goes on to higher columns, and -1 for the other.
static Phrase describe_diagonal(const Snapshot *game, int cell, int step)
{
    Rules rules = game->rules;
    int row = cell / rules.width;
    int column = cell % rules.width;
    int towards_last = rules.width - 1 - column;
    int before = (int)at_most(row, step > 0 ? column : towards_last);
    int after = (int)at_most(rules.height - 1 - row, step > 0 ? towards_last : column);
    int stride = rules.width + step;
    Phrase from = words_cell(rules, cell - before * stride);
    Phrase to = words_cell(rules, cell + after * stride);
    Phrase marks = marks_along(game, cell - before * stride, stride, before + 1 + after);
    if (before + after == 0)
        return (Phrase){""};
    return *marks.text ? phrase(_("Diagonal %s to %s: %s."), from.text, to.text, marks.text)
                       : phrase(_("Diagonal %s to %s is empty."), from.text, to.text);
}

static void list_lines(Output *output, const Snapshot *game, int cell)
{
    if (cell == NO_CELL) {
        output_line(output, _("Type lines and a cell, such as lines b2."));
        return;
    }
    output_line(output, describe_row(game, cell / game->rules.width + 1).text);
    output_line(output, describe_column(game, cell % game->rules.width + 1).text);
    output_line(output, describe_diagonal(game, cell, 1).text);
    output_line(output, describe_diagonal(game, cell, -1).text);
}

static Phrase describe_side(const Snapshot *game, Mark mark)
{
    if (mark == MARK_NONE)
        return phrase("%s", _("Type where x, or where o."));
    Phrase cells = {""};
    for (int cell = 0; cell < rules_cell_count(game->rules); cell++)
        if (game->cells[cell] == mark)
            phrase_add(&cells, ", ", words_cell(game->rules, cell).text);
    return *cells.text ? phrase(_("%s is at %s."), words_mark(mark), cells.text)
                       : phrase(_("%s has not moved yet."), words_mark(mark));
}

bool output_describe(Output *output, const Snapshot *game, Typed typed)
{
    if (typed.verb == VERB_BOARD)
        output_board(output, game);
    else if (typed.verb == VERB_MOVES)
        list_moves(output, game);
    else if (typed.verb == VERB_ROW)
        output_line(output, describe_row(game, typed.number).text);
    else if (typed.verb == VERB_COLUMN)
        output_line(output, describe_column(game, typed.number).text);
    else if (typed.verb == VERB_LINES)
        list_lines(output, game, typed.number - 1);
    else if (typed.verb == VERB_WHERE)
        output_line(output, describe_side(game, (Mark)typed.number).text);
    else
        return false;
    return true;
}

bool output_answer(Output *output, const ModelView *view, Typed typed)
{
    const Snapshot *game = &view->game;
    if (typed.verb == VERB_CLOCK && !snapshot_is_record(game))
        output_clocks(output, view);
    else if (typed.verb == VERB_SCORE)
        output_line(output, snapshot_is_record(game) ? _("A record is one round, and has no score.")
                                                     : words_score(game).text);
    else
        return output_describe(output, game, typed);
    return true;
}
