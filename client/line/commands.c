#include "line/commands.h"

#include "game/typing.h"
#include "game/words.h"
#include "line/questions.h"
#include "line/story.h"

#include <stdlib.h>

static Rules current_rules(const LineMode *mode)
{
    const Snapshot *game = &mode->view->game;
    return game->phase == PHASE_NO_GAME ? mode->options->setup.rules : game->rules;
}

static void choose_first(LineMode *mode, Typed typed)
{
    Setup setup = mode->options->setup;
    if (typed.kind == TYPED_ME || typed.kind == TYPED_CELL) {
        setup.first = FIRST_ME;
    } else if (typed.kind == TYPED_COMPUTER) {
        setup.first = FIRST_OPPONENT;
    } else if (typed.kind == TYPED_RANDOM) {
        setup.first = FIRST_RANDOM;
    } else {
        mode_say(mode, _("Please answer me, computer or random, or type a cell to play it."));
        return;
    }
    mode->choosing_first = false;
    model_start(mode->model, &setup, typed.cell);
}

static void answer_play_again(LineMode *mode, TypedKind kind)
{
    if (kind == TYPED_YES)
        model_do(mode->model, VERB_REMATCH);
    else if (kind == TYPED_NO)
        mode_finish(mode, EXIT_SUCCESS);
    else
        mode_say(mode, _("The round is over. Please answer yes or no."));
}

static bool run_command(LineMode *mode, Verb verb)
{
    if (verb == VERB_REVIEW)
        mode->review_story = review_story_begin();
    if (verb_info(verb)->request)
        model_do(mode->model, verb);
    return verb_info(verb)->request;
}

static void change_level(LineMode *mode, int number)
{
    const Snapshot *game = &mode->view->game;
    if (!model_can(mode->model, VERB_LEVEL)) {
        mode_say(mode, _("The level can be changed after a round against the computer."));
    } else if (number == 0) {
        mode_say(mode, _("Type level and a number from 1 to 12."));
    } else {
        Setup setup = setup_at_level(game, (Level)number, &mode->options->setup);
        model_start(mode->model, &setup, NO_CELL);
    }
}

static void play(LineMode *mode, Typed typed)
{
    const Snapshot *game = &mode->view->game;
    if (model_is_busy(mode->model))
        mode_say(mode, _("Still waiting for the daemon."));
    else if (run_command(mode, typed.verb) || questions_answer(&mode->output, game, typed))
        return;
    else if (typed.verb == VERB_BOARD)
        story_board(&mode->output, game);
    else if (typed.verb == VERB_SHOW)
        review_story_show(&mode->output, mode->view, typed.number);
    else if (typed.verb == VERB_TRY)
        review_story_try(&mode->output, mode->model, &mode->options->setup, typed.number);
    else if (snapshot_is_record(game))
        mode_say(mode, _("Please answer show or try with the number of a move, or quit."));
    else if (typed.verb == VERB_CLOCK)
        story_clocks(&mode->output, mode->view);
    else if (typed.verb == VERB_LEVEL)
        change_level(mode, typed.number);
    else if (game->phase == PHASE_OVER && model_offers(mode->model, VERB_REMATCH))
        answer_play_again(mode, typed.kind);
    else if (typed.kind == TYPED_CELL)
        model_move(mode->model, typed.cell);
    else if (rules_have_digits(game->rules))
        mode_say(mode, _("That is not a cell. Type 1 to 9, a cell such as b2, or help."));
    else
        mode_say(mode, _("That is not a cell. Type a cell such as b2, or help."));
}

void obey_line(LineMode *mode, const char *line)
{
    if (mode->from_terminal)
        line = paste_filter(&mode->paste, &mode->output, line);
    if (!line)
        return;
    Rules rules = current_rules(mode);
    Typed typed = typing_read(line, rules);
    if (typed.kind == TYPED_NOTHING && !mode->output.interactive)
        return;
    mode->output.prompted = false;
    if (typed.kind == TYPED_NOTHING)
        return;
    if (typed.verb == VERB_QUIT)
        mode_finish(mode, EXIT_SUCCESS);
    else if (typed.verb == VERB_HELP)
        story_help(&mode->output, mode->model, rules);
    else if (typed.kind == TYPED_OFF_BOARD)
        mode_say(mode, phrase(_("That is off the board, which goes from a1 to %s."),
                              words_cell(rules, rules_cell_count(rules) - 1).text)
                           .text);
    else if (mode->choosing_first)
        choose_first(mode, typed);
    else
        play(mode, typed);
}
