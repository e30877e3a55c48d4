#include "line/line.h"

#include "commands/records.h"
#include "commands/report.h"
#include "events.h"
#include "game/clocks.h"
#include "game/typing.h"
#include "line/input.h"
#include "line/output.h"
#include "line/puzzles.h"
#include "line/review.h"
#include "session/model.h"
#include "words/game.h"
#include "words/study.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const Options *options;
    Model *model;
    const ModelView *view;
    Snapshot told; // the game as the player last heard of it
    Countdowns told_countdowns;
    ListReport list_report;
    Reader reader;
    size_t read_before_offer; // so many of its bytes
    Paste paste;
    Output output;
    bool from_terminal;
    bool choosing_first;
    Verb confirming; // its question waits for an answer
    ReviewProgress review_progress;
    bool finished;
    int exit_status;
} LineMode;

static void say(LineMode *mode, const char *text)
{
    output_line(&mode->output, text);
}

// of what is not part of the game
static void warn(LineMode *mode, const char *text)
{
    if (!*text)
        return;
    output_end_prompt(&mode->output);
    fflush(stdout);
    fprintf(stderr, "%s\n", text);
}

// Leaves the game, and says how to resume it.
static void finish(LineMode *mode, int exit_status)
{
    // A read or a write may find the terminal gone before SIGHUP says so.
    if (ferror(stdout) || (mode->from_terminal && !isatty(STDIN_FILENO)))
        model_note_hangup(mode->model);
    output_end_prompt(&mode->output);
    say(mode, model_leave(mode->model).text);
    mode->finished = true;
    mode->exit_status = exit_status;
}

// Only a person is asked what to do after the review of a record.
static bool ends_with_review(const LineMode *mode)
{
    return mode->options->command == COMMAND_REVIEW && snapshot_is_record(&mode->view->game) &&
           (!mode->output.interactive || mode->options->json);
}

// NULL unless the player is solving puzzles.
static const Practice *practice_of(const LineMode *mode)
{
    const Practice *practice = &mode->view->analyses.practice;
    return practice->stage != PRACTICE_OFF ? practice : NULL;
}

// Prompts

typedef enum {
    PROMPT_NONE,
    PROMPT_WHO_FIRST,
    PROMPT_CONFIRM,
    PROMPT_MOVE,
    PROMPT_CLAIM,
    PROMPT_PLAY_AGAIN,
    PROMPT_NO_REMATCH,
    PROMPT_REVIEW,
    PROMPT_PUZZLE,
} Prompt;

static Prompt prompt_now(const LineMode *mode)
{
    const ModelView *view = mode->view;
    if (model_is_busy(mode->model) || analyses_are_pending(&view->analyses) ||
        view->link != LINK_UP)
        return PROMPT_NONE;
    if (mode->choosing_first)
        return PROMPT_WHO_FIRST;
    if (mode->confirming)
        return PROMPT_CONFIRM;
    if (practice_of(mode))
        return PROMPT_PUZZLE;
    if (snapshot_is_record(&view->game) || view->analyses.board.is_open)
        return PROMPT_REVIEW;
    if (model_can(mode->model, VERB_MOVE))
        return PROMPT_MOVE;
    if (model_can(mode->model, VERB_CLAIM))
        return PROMPT_CLAIM;
    if (model_can(mode->model, VERB_REMATCH))
        return PROMPT_PLAY_AGAIN;
    return snapshot_is_last_round(&view->game) ? PROMPT_NO_REMATCH : PROMPT_NONE;
}

static Phrase move_prompt(const ModelView *view)
{
    const Snapshot *game = &view->game;
    const char *mark = words_mark(game->you);
    Phrase text = game->together
                      ? phrase(_("Your move (%s), %s:"), mark, words_name(game, game->you).text)
                      : phrase(_("Your move (%s):"), mark);
    Phrase clocks = words_clocks(game, &view->countdowns);
    return *clocks.text ? phrase("[%s] %s", clocks.text, text.text) : text;
}

// any but PROMPT_NONE
static Phrase prompt_text(const LineMode *mode, Prompt prompt)
{
    switch (prompt) {
    case PROMPT_WHO_FIRST:
        return phrase("%s %s", words_who_goes_first(), _("(me, computer, random, or a cell)"));
    case PROMPT_CONFIRM:
        return phrase("%s %s", _(verb_info(mode->confirming)->question), _("(yes, no)"));
    case PROMPT_MOVE:
        return move_prompt(mode->view);
    case PROMPT_REVIEW:
        return review_prompt(mode->view);
    case PROMPT_PUZZLE:
        return practice_prompt(practice_of(mode));
    case PROMPT_NO_REMATCH:
        return phrase("%s", _("What next? (review, quit)"));
    case PROMPT_CLAIM:
        return phrase("%s", _("Type claim to take the win, or keep waiting:"));
    default:
        return phrase("%s", _("Play again? (yes, no, review)"));
    }
}

// The model's events

// Without a link they may be wrong: a daemon that is down stops the clocks.
static void tell_countdowns(LineMode *mode)
{
    if (mode->view->link != LINK_UP || model_is_busy(mode->model))
        return;
    output_countdowns(&mode->output, &mode->told_countdowns, mode->view);
    mode->told_countdowns = mode->view->countdowns;
}

static void tell_news(LineMode *mode)
{
    const Snapshot *game = &mode->view->game;
    if (model_is_busy(mode->model) || game->phase == PHASE_NO_GAME)
        return;
    if (snapshot_is_record(game)) {
        if (!mode->options->json && mode->view->analyses.board.is_open)
            review_print_place(&mode->output, mode->view);
        else if (!mode->options->json && !practice_of(mode))
            review_print_record(&mode->output, game);
        mode->review_progress = review_progress_begin();
        return;
    }
    output_news(&mode->output, &mode->told, mode->model);
    if (!model_can(mode->model, mode->confirming))
        mode->confirming = VERB_NONE;
    mode->told = *game;
    mode->told_countdowns.claim_seconds = 0; // the news has covered an absence
    tell_countdowns(mode);
    if (snapshot_is_withdrawn(game))
        finish(mode, EXIT_SUCCESS);
}

static void tell_review(LineMode *mode)
{
    const Review *review = &mode->view->analyses.review;
    bool json = mode->options->json && snapshot_is_record(&mode->view->game);
    if (!json)
        review_print_progress(&mode->review_progress, &mode->output, mode->view);
    if (ends_with_review(mode) && review_is_complete(review))
        finish(mode, json ? review_print_json(&mode->view->game, review) : EXIT_SUCCESS);
}

static void tell_position(LineMode *mode)
{
    const AnalysisBoard *board = &mode->view->analyses.board;
    const Position *position = analysis_board_position(board);
    if (!board->is_open || analysis_board_is_waiting(board))
        return;
    if (position->state == POSITION_REFUSED && mode->options->command == COMMAND_ANALYZE &&
        (mode->options->json || !mode->output.interactive)) {
        warn(mode, position->refusal.text);
        finish(mode, EXIT_FAILURE);
    } else if (mode->options->only_prints) {
        finish(mode, review_print_position_json(mode->view->game.rules, position));
    } else {
        review_print_candidates(&mode->output, mode->view);
    }
}

// Puzzles that the command line asked for end the program, and those of a review lead back to it.
static void tell_practice(LineMode *mode)
{
    const Practice *practice = &mode->view->analyses.practice;
    bool has_ended = practice->stage == PRACTICE_ENDED;
    if (has_ended &&
        (practice->is_refused || !practice->is_from_review || mode->options->only_prints) &&
        mode->options->command == COMMAND_PRACTICE) {
        warn(mode, practice->ending.text);
        finish(mode, EXIT_FAILURE);
    } else if (mode->options->only_prints) {
        finish(mode, practice_print_json(practice));
    } else {
        practice_print(&mode->output, practice);
        if (has_ended && mode->options->command == COMMAND_PRACTICE)
            finish(mode, EXIT_SUCCESS);
        else if (has_ended)
            model_stop_review(mode->model);
    }
}

static void tell_refusal(LineMode *mode)
{
    if (practice_of(mode)) {
        say(mode, mode->view->message.text);
        return;
    }
    if (mode->view->game.phase == PHASE_NO_GAME || ends_with_review(mode)) {
        warn(mode, mode->view->message.text);
        finish(mode, EXIT_FAILURE);
        return;
    }
    if (!snapshot_is_record(&mode->view->game))
        tell_news(mode);
    say(mode, mode->view->message.text);
}

static void tell_games(LineMode *mode)
{
    const GameList *page = &mode->view->list;
    int status = report_games(&mode->list_report, page, mode->options->json);
    if (status != EXIT_SUCCESS || !page->more)
        finish(mode, status);
}

// A ModelListener, whose context is the LineMode.
static void on_model_event(void *context, ModelEvent event)
{
    LineMode *mode = context;
    const ModelView *view = mode->view;
    if (mode->finished)
        return;
    switch (event) {
    case MODEL_GAME:
        tell_news(mode);
        break;
    case MODEL_TICK:
        tell_countdowns(mode);
        break;
    case MODEL_REFUSED:
        tell_refusal(mode);
        break;
    case MODEL_HINT:
        review_print_reasoned(&mode->output, view->game.rules,
                              words_hint(&view->game, &view->analyses.hint),
                              &view->analyses.hint.reason);
        break;
    case MODEL_POSITION:
        tell_position(mode);
        break;
    case MODEL_PRACTICE:
        tell_practice(mode);
        break;
    case MODEL_REVIEW:
        tell_review(mode);
        break;
    case MODEL_LIST:
        tell_games(mode);
        break;
    case MODEL_REMOVED:
        say(mode, phrase(_("Removed game %llu."), (unsigned long long)mode->options->game_id).text);
        finish(mode, EXIT_SUCCESS);
        break;
    case MODEL_UNFINISHED:
        finish(mode, history_print(&view->unfinished, mode->options->json));
        break;
    case MODEL_STATUS:
        finish(mode, report_status(view->status, mode->options->json));
        break;
    case MODEL_LINK:
    case MODEL_NOTICE:
        warn(mode, view->message.text);
        break;
    case MODEL_FAILED:
        warn(mode, view->message.text);
        finish(mode, view->exit_status);
        break;
    }
}

// Typed lines

static Rules current_rules(const LineMode *mode)
{
    const Snapshot *game = &mode->view->game;
    if (practice_of(mode))
        return practice_of(mode)->rules;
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
        say(mode, _("Please answer me, computer or random, or type a cell to play it."));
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
        finish(mode, EXIT_SUCCESS);
    else
        say(mode, _("The round is over. Please answer yes or no."));
}

static void change_level(LineMode *mode, int number)
{
    const Snapshot *game = &mode->view->game;
    if (!model_can(mode->model, VERB_LEVEL)) {
        say(mode, _("The level can be changed after a round against the computer."));
    } else if (number == 0) {
        say(mode, _("Type level and a number from 1 to 12."));
    } else {
        Setup setup = setup_at_level(game, (Level)number, &mode->options->setup);
        model_start(mode->model, &setup, NO_CELL);
    }
}

// False if what was typed is no verb, or none for a record.
static bool run_verb(LineMode *mode, Typed typed)
{
    const Snapshot *game = &mode->view->game;
    if (typed.verb == VERB_REVIEW || typed.verb == VERB_PRACTICE)
        mode->review_progress = review_progress_begin();
    if (review_run(&mode->output, mode->model, &mode->options->setup, typed))
        return true;
    // A script means what it says.
    if (mode->from_terminal && verb_question(typed.verb, game) &&
        model_can(mode->model, typed.verb))
        mode->confirming = typed.verb;
    else if (verb_info(typed.verb)->request)
        model_do(mode->model, typed.verb);
    else if (typed.verb == VERB_LEVEL && !snapshot_is_record(game))
        change_level(mode, typed.number);
    else
        return output_answer(&mode->output, mode->view, typed);
    return true;
}

static void play(LineMode *mode, Typed typed)
{
    const Snapshot *game = &mode->view->game;
    Verb confirming = mode->confirming;
    mode->confirming = VERB_NONE; // anything but yes drops the question
    if (model_is_busy(mode->model))
        say(mode, _("Still waiting for the daemon."));
    else if (confirming && typed.kind == TYPED_YES)
        model_do(mode->model, confirming);
    else if ((confirming && typed.kind == TYPED_NO) || run_verb(mode, typed))
        return;
    else if (snapshot_is_record(game))
        say(mode, _("Please type a cell, show or try with the number of a move, help or quit."));
    else if (game->phase == PHASE_OVER && game->you != MARK_NONE)
        answer_play_again(mode, typed.kind);
    else if (typed.kind == TYPED_CELL)
        model_move(mode->model, typed.cell);
    else if (rules_have_digits(game->rules))
        say(mode, _("That is not a cell. Type 1 to 9, a cell such as b2, or help."));
    else
        say(mode, _("That is not a cell. Type a cell such as b2, or help."));
}

static void print_help(LineMode *mode)
{
    if (practice_of(mode)) {
        practice_print_help(&mode->output, practice_of(mode));
        return;
    }
    if (review_is_open(mode->view))
        review_print_help(&mode->output);
    else if (analyses_have_bookmark(&mode->view->analyses))
        say(mode, _("Type return to come back to the review."));
    output_help(&mode->output, mode->model, current_rules(mode));
}

// "No" to "Next puzzle?" leaves the puzzles as their end would.
static void solve(LineMode *mode, Typed typed)
{
    PracticeStage stage = practice_of(mode)->stage;
    if (typed.kind != TYPED_NO || (stage != PRACTICE_SOLVED && stage != PRACTICE_SOLUTION))
        practice_run(&mode->output, mode->model, typed);
    else if (mode->options->command == COMMAND_PRACTICE)
        finish(mode, EXIT_SUCCESS);
    else
        model_stop_review(mode->model);
}

static void run_line(LineMode *mode, const char *line)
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
        finish(mode, EXIT_SUCCESS);
    else if (typed.verb == VERB_HELP)
        print_help(mode);
    else if (typed.kind == TYPED_OFF_BOARD)
        say(mode, phrase(_("That is off the board, which goes from a1 to %s."),
                         words_cell(rules, rules_cell_count(rules) - 1).text)
                      .text);
    else if (mode->choosing_first)
        choose_first(mode, typed);
    else if (practice_of(mode))
        solve(mode, typed);
    else
        play(mode, typed);
}

// The loop

static const int LEAVING_SIGNALS[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};

// What wakes the loop, beside the model.
typedef struct {
    struct event *input;
    struct event *signals[COUNT_OF(LEAVING_SIGNALS)];
} LoopEvents;

// A script's lines wait for their turn. A person may also speak out of turn, if only to quit, but
// what is typed ahead of an answer that is about to come waits for it.
static bool is_listening(const LineMode *mode)
{
    const ModelView *view = mode->view;
    if (mode->finished || mode->options->only_prints || ends_with_review(mode))
        return false;
    if (prompt_now(mode) != PROMPT_NONE)
        return true;
    bool answer_due = model_is_busy(mode->model) || view->analyses.wanted == ANALYSIS_FOR_HINT ||
                      (practice_of(mode) && view->analyses.wanted != ANALYSIS_FOR_REVIEW);
    return mode->from_terminal && (view->game.phase != PHASE_NO_GAME || practice_of(mode)) &&
           (!answer_due || view->link == LINK_LOST);
}

typedef enum { AWAIT_NOTHING, AWAIT_NEWS, AWAIT_NEWS_OR_INPUT } Wait;

// A script answers an offer out of turn. Its answer passes the moves that wait, unless it was
// written behind them before there was any offer.
static Wait read_answer(LineMode *mode, Offer offer)
{
    const char *line;
    for (size_t at = 0; (line = reader_peek(&mode->reader, at)); at += strlen(line) + 1) {
        Typed typed = typing_read(line, current_rules(mode));
        bool answers = typed.verb == VERB_DECLINE || verb_info(typed.verb)->offer == offer;
        if (at == 0 ? answers || typed.kind == TYPED_NOTHING
                    : answers && at >= mode->read_before_offer) {
            mode->read_before_offer -= at < mode->read_before_offer ? strlen(line) + 1 : 0;
            run_line(mode, reader_take(&mode->reader, at));
            return AWAIT_NOTHING;
        }
    }
    return reader_can_fill(&mode->reader) ? AWAIT_NEWS_OR_INPUT : AWAIT_NEWS;
}

// Takes one line, if one is due. Returns what to wait for before the next.
static Wait take_line(LineMode *mode)
{
    Offer offer = snapshot_opponents_offer(&mode->view->game);
    if (!is_listening(mode) && offer != OFFER_NONE && mode->view->game.phase == PHASE_PLAYING &&
        !model_is_busy(mode->model))
        return read_answer(mode, offer);
    mode->read_before_offer = mode->reader.count;
    if (!is_listening(mode))
        return AWAIT_NEWS;
    Prompt prompt = prompt_now(mode);
    if (prompt != PROMPT_NONE)
        output_prompt(&mode->output, prompt_text(mode, prompt).text);
    const char *line = reader_take(&mode->reader, 0);
    if (line)
        run_line(mode, line);
    else if (mode->reader.ended)
        finish(mode, EXIT_SUCCESS);
    else
        return AWAIT_NEWS_OR_INPUT;
    return AWAIT_NOTHING;
}

static void on_input(evutil_socket_t input, short what, void *context)
{
    (void)input, (void)what;
    reader_fill(&((LineMode *)context)->reader);
}

static void on_signal(evutil_socket_t number, short what, void *context)
{
    (void)what;
    LineMode *mode = context;
    if (number == SIGHUP)
        model_note_hangup(mode->model);
    finish(mode, EXIT_SUCCESS);
}

static bool open_mode(LineMode *mode, LoopEvents *events, struct event_base *base)
{
    for (size_t i = 0; i < COUNT_OF(LEAVING_SIGNALS); i++) {
        events->signals[i] = evsignal_new(base, LEAVING_SIGNALS[i], on_signal, mode);
        if (!events->signals[i] || evsignal_add(events->signals[i], NULL) != 0)
            return false;
    }
    events->input = event_new(base, STDIN_FILENO, EV_READ, on_input, mode);
    mode->model = model_new(mode->options, base, on_model_event, mode);
    return events->input && mode->model;
}

static void close_mode(LineMode *mode, LoopEvents *events)
{
    model_free(mode->model);
    for (size_t i = 0; i < COUNT_OF(LEAVING_SIGNALS); i++)
        events_free(events->signals[i]);
    events_free(events->input);
}

// The loop runs once between any two lines, so that what the model has to say about one is told
// before the next is read.
static void run_mode(LineMode *mode, LoopEvents *events, struct event_base *base)
{
    mode->view = model_view(mode->model);
    if (!mode->choosing_first)
        model_run_command(mode->model);
    while (!mode->finished) {
        Wait wait = take_line(mode);
        int error =
            wait == AWAIT_NEWS_OR_INPUT ? event_add(events->input, NULL) : event_del(events->input);
        int flags = wait == AWAIT_NOTHING ? EVLOOP_NONBLOCK : EVLOOP_ONCE;
        if (error != 0 || fflush(stdout) != 0 || ferror(stdout) ||
            (!mode->finished && event_base_loop(base, flags) < 0))
            finish(mode, EXIT_FAILURE);
    }
}

int line_run(const Options *options, struct event_base *base)
{
    LineMode mode = {
        .options = options,
        .from_terminal = isatty(STDIN_FILENO),
        .output.interactive = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO),
        .output.brief = options->brief,
        .output.flipped = options->flip,
        .choosing_first = options_leave_first_open(options),
        .exit_status = EXIT_FAILURE,
    };
    LoopEvents events = {0};
    if (open_mode(&mode, &events, base))
        run_mode(&mode, &events, base);
    else
        warn(&mode, _("Out of memory."));
    close_mode(&mode, &events);
    return mode.exit_status;
}
