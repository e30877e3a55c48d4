#include "line/line.h"

#include "clock.h"
#include "events.h"
#include "line/input.h"
#include "line/study.h"
#include "text/invocation.h"
#include "words/clocks.h"
#include "words/game.h"
#include "words/study.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FIRST_PROGRESS_MS = 500, PROGRESS_MS = 2000 };

static const int LEAVING_SIGNALS[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};

typedef struct {
    Client client;
    struct event *input;
    struct event *signals[COUNT_OF(LEAVING_SIGNALS)];
    Snapshot told; // the game as the player last heard of it
    Countdowns told_countdowns;
    Reader reader;
    size_t read_before_offer; // so many of its bytes
    Paste paste;
    Output output;
    bool from_terminal;
    bool choosing_first;
    const Verb *confirming; // its question waits for an answer
    const Verb *deferred;   // it and its argument wait for the review to finish
    int deferred_argument;
    int64_t progress_due_ms; // of a review
    bool finished;
    int exit_status;
} LineMode;

static void say(LineMode *mode, const char *text)
{
    output_line(&mode->output, text);
}

// For what is not part of the game.
static void warn(LineMode *mode, const char *text)
{
    if (!*text)
        return;
    invocation_show_progress("");
    output_end_prompt(&mode->output);
    invocation_warn(text);
}

// Leaves the game, and says how to resume it.
static void finish(LineMode *mode, int exit_status)
{
    // A read or a write may find the terminal gone before SIGHUP says so.
    if (ferror(stdout) || (mode->from_terminal && !isatty(STDIN_FILENO)))
        model_note_hangup(mode->client.model);
    invocation_show_progress("");
    output_end_prompt(&mode->output);
    say(mode, client_leave(&mode->client).text);
    mode->finished = true;
    mode->exit_status = exit_status;
}

// Only a person is asked what to do after the review of a record.
static bool ends_with_review(const LineMode *mode)
{
    return mode->client.options->command == COMMAND_REVIEW && !mode->output.interactive;
}

// Prompts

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

static Phrase game_prompt(const Client *client)
{
    const Snapshot *game = &client->view->game;
    if (snapshot_is_my_turn(game))
        return move_prompt(client->view);
    if (verb_is_available(client, "claim"))
        return phrase("%s", _("Type claim to end the round, or keep waiting:"));
    if (verb_is_available(client, "again"))
        return phrase("%s", _("Play again? (yes, no, review)"));
    bool is_last_round = game->phase == PHASE_OVER && game->you != MARK_NONE &&
                         snapshot_own_offer(game) == OFFER_NONE;
    return phrase("%s", is_last_round ? _("What next? (review, quit)") : "");
}

// Empty while it is not for the player to speak.
static Phrase prompt_now(const LineMode *mode)
{
    const Client *client = &mode->client;
    const Study *study = client->study;
    if (model_is_busy(client->model) || study_is_waiting(study) || client->view->link != LINK_UP)
        return (Phrase){""};
    if (mode->choosing_first)
        return phrase("%s %s", _("Who goes first?"), _("(me, computer, random, or a cell)"));
    if (mode->confirming && verb_question(client, mode->confirming))
        return phrase("%s %s", verb_question(client, mode->confirming), _("(yes, no)"));
    if (study->state == STUDY_SOLVING)
        return puzzles_prompt(&study->puzzles);
    if (study->state == STUDY_REVIEWING &&
        (study->board.is_open || !verb_is_available(client, "again")))
        return review_prompt(client);
    return game_prompt(client);
}

// Events

// Without a link they may be wrong: a daemon that is down stops the clocks.
static void tell_countdowns(LineMode *mode)
{
    const ModelView *view = mode->client.view;
    if (view->link != LINK_UP || model_is_busy(mode->client.model))
        return;
    output_countdowns(&mode->output, &mode->told_countdowns, view);
    mode->told_countdowns = view->countdowns;
}

static void tell_news(LineMode *mode)
{
    const Client *client = &mode->client;
    const Snapshot *game = &client->view->game;
    if (model_is_busy(client->model) || game->phase == PHASE_NO_GAME)
        return;
    if (game->id != mode->told.id && client->study->bookmark.is_set && mode->output.interactive)
        say(mode, _("Type return to come back to the review."));
    output_news(&mode->output, &mode->told, client->model);
    if (mode->confirming && !verb_question(client, mode->confirming))
        mode->confirming = NULL;
    mode->told = *game;
    mode->told_countdowns.claim_seconds = 0; // the news has covered an absence
    tell_countdowns(mode);
    if (game->ending == ENDING_WITHDRAWN && !game->aborted) // no round will ever be played
        finish(mode, EXIT_SUCCESS);
}

static void fail(LineMode *mode, const char *reason, int exit_status)
{
    warn(mode, reason);
    finish(mode, exit_status);
}

static void on_model(void *context, ModelEvent event)
{
    LineMode *mode = context;
    const ModelView *view = mode->client.view;
    if (mode->finished)
        return;
    if (event == MODEL_FAILED) {
        fail(mode, view->message.text, view->exit_status);
    } else if (event == MODEL_REFUSED && client_context(&mode->client) == IN_MENU) {
        fail(mode, view->message.text, EXIT_FAILURE);
    } else if (event == MODEL_GAME || event == MODEL_REFUSED) {
        tell_news(mode);
        say(mode, view->message.text);
    } else if (event == MODEL_TICK) {
        tell_countdowns(mode);
    } else {
        warn(mode, view->message.text);
    }
}

// Puzzles that the command line asked for end the program, and those of a review lead back to it.
static void leave_puzzles(LineMode *mode, int exit_status)
{
    Client *client = &mode->client;
    if (client->options->command == COMMAND_PRACTICE && client->view->game.phase == PHASE_NO_GAME)
        finish(mode, exit_status);
    else
        study_leave_puzzles(client->study);
}

static void tell_puzzle(LineMode *mode)
{
    const Puzzles *puzzles = &mode->client.study->puzzles;
    if (puzzles->stage == PUZZLE_ENDED && puzzles->has_failed)
        warn(mode, puzzles->ending.text);
    else
        puzzles_print(&mode->output, &mode->client);
    if (puzzles->stage == PUZZLE_ENDED)
        leave_puzzles(mode, puzzles->has_failed ? EXIT_FAILURE : EXIT_SUCCESS);
}

// A person hears of the progress in whole lines, which a screen reader can follow.
static void tell_review(LineMode *mode)
{
    const Study *study = mode->client.study;
    Phrase progress = words_review_progress(&study->review);
    if (!mode->output.interactive) {
        invocation_show_progress(progress.text);
    } else if (clock_ms() >= mode->progress_due_ms) {
        say(mode, progress.text);
        mode->progress_due_ms = clock_ms() + PROGRESS_MS;
    }
    if (!review_is_complete(&study->review) || study->state == STUDY_SOLVING)
        return;
    if (mode->deferred)
        verb_run(&mode->client, mode->deferred, mode->deferred_argument);
    else
        review_print_whole(&mode->output, &study->review);
    mode->deferred = NULL;
    if (ends_with_review(mode))
        finish(mode, EXIT_SUCCESS);
}

static void tell_position(LineMode *mode)
{
    const StudyBoard *board = &mode->client.study->board;
    const Position *position = study_board_position(board);
    if (position->state == POSITION_REFUSED && mode->client.options->command == COMMAND_ANALYZE &&
        !mode->output.interactive)
        fail(mode, position->refusal.text, EXIT_FAILURE);
    else
        review_print_position(&mode->output, board);
}

static void on_study(void *context, StudyEvent event)
{
    LineMode *mode = context;
    const Study *study = mode->client.study;
    switch (event) {
    case STUDY_LOADED:
        warn(mode, study->message.text);
        if (study->purpose == COMMAND_REVIEW)
            review_print_record(&mode->output, &study->round);
        mode->progress_due_ms = clock_ms() + FIRST_PROGRESS_MS;
        break;
    case STUDY_NOT_LOADED:
    case STUDY_REFUSED:
    case STUDY_NOTICE:
        if (ends_with_review(mode))
            fail(mode, study->message.text, EXIT_FAILURE);
        else
            say(mode, study->message.text);
        break;
    case STUDY_HINT:
        review_print_reasoned(&mode->output, study->hint.rules, words_hint(study),
                              study_hint_reason(study));
        break;
    case STUDY_REVIEW:
        tell_review(mode);
        break;
    case STUDY_PLACE:
        review_print_place(&mode->output, &mode->client);
        break;
    case STUDY_POSITION:
        tell_position(mode);
        break;
    case STUDY_PUZZLE:
        tell_puzzle(mode);
        break;
    }
}

static void on_say(void *context, const char *text, bool is_refusal)
{
    (void)is_refusal;
    say(context, text);
}

// This mode's own verbs

static void print_board(Client *client)
{
    Snapshot board = client_board(client);
    output_board(&((LineMode *)client->mode)->output, &board);
}

static void print_help(Client *client)
{
    output_help(&((LineMode *)client->mode)->output, client);
}

static void quit(Client *client)
{
    finish(client->mode, EXIT_SUCCESS);
}

static const Verb LINE_VERBS[] = {
    {AT_BOARD, print_board, .words = "board 棋盘", .help = N_("show the board again")},
    {ANYWHERE, print_help, .words = "help ? 帮助"},
    {ANYWHERE, quit, .words = "quit q exit 退出", .help = N_("quit the program")},
    {0},
};

// Typed lines

static void choose_first(LineMode *mode, Typed typed)
{
    Setup setup = mode->client.setup;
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
    model_start(mode->client.model, &setup, typed.cell);
}

static const char *advice(const Client *client)
{
    Context context = client_context(client);
    if (context == IN_PUZZLE)
        return _("Type a cell, solution, next or help.");
    if (context == IN_REVIEW)
        return _("Please type a cell, show or try with the number of a move, help or quit.");
    if (context == AFTER_ROUND)
        return verb_is_available(client, "again") ? _("The round is over. Please answer yes or no.")
                                                  : _("The round is over.");
    return rules_have_digits(client_rules(client))
               ? _("That is not a cell. Type 1 to 9, a cell such as b2, or help.")
               : _("That is not a cell. Type a cell such as b2, or help.");
}

// What is no verb: a cell, or a no that leaves.
static void play(LineMode *mode, Typed typed)
{
    Client *client = &mode->client;
    Context context = client_context(client);
    if (typed.kind == TYPED_CELL && context != AFTER_ROUND)
        client_play(client, typed.cell);
    else if (typed.kind == TYPED_NO && context == IN_PUZZLE &&
             puzzles_are_between(&client->study->puzzles))
        leave_puzzles(mode, EXIT_SUCCESS);
    else if (typed.kind == TYPED_NO && context != IN_PUZZLE &&
             client->view->game.phase == PHASE_OVER)
        finish(mode, EXIT_SUCCESS);
    else
        say(mode, advice(client));
}

// A search of one position alone would give its moves other values than the review does.
static void run_verb(LineMode *mode, const Verb *verb, int argument)
{
    Client *client = &mode->client;
    Study *study = client->study;
    Context context = client_context(client);
    bool needs_review = verb->needs_review && verb->needs_review(client);
    if (needs_review && context == AFTER_ROUND && !verbs_open_round(client))
        return;
    if (needs_review && study->state == STUDY_REVIEWING && review_has_moves(&study->review) &&
        !review_is_complete(&study->review) && !study->review.is_wanted) {
        mode->deferred = verb;
        mode->deferred_argument = argument;
        study_review(study);
    } else {
        verb_run(client, verb, argument);
    }
    if (context == IN_PUZZLE && study->shows_puzzle)
        say(mode, _("This is the analysis board. Type return to go back to the puzzle."));
}

static void run_typed(LineMode *mode, const char *line, Typed typed)
{
    Client *client = &mode->client;
    Rules rules = client_rules(client);
    const Verb *confirming = mode->confirming;
    mode->confirming = NULL; // anything but yes drops the question
    int argument = 0;
    const Verb *verb = verb_read(client, line, &argument);
    if (typed.kind == TYPED_YES || typed.kind == TYPED_NO)
        verb = confirming ? confirming : verb_for_answer(client, typed.kind);
    bool works_anywhere = verb && verb->contexts == ANYWHERE;
    if (confirming && typed.kind == TYPED_NO)
        return;
    if (typed.kind == TYPED_OFF_BOARD)
        output_format(&mode->output, _("That is off the board, which goes from a1 to %s."),
                      words_cell(rules, rules_cell_count(rules) - 1).text);
    else if (mode->choosing_first && !works_anywhere)
        choose_first(mode, typed);
    else if (model_is_busy(client->model) && !works_anywhere)
        say(mode, _("Still waiting for the daemon."));
    else if (!verb)
        play(mode, typed);
    else if (mode->from_terminal && typed.kind != TYPED_YES && verb_question(client, verb))
        mode->confirming = verb; // but a script means what it says
    else
        run_verb(mode, verb, argument);
}

static void run_line(LineMode *mode, const char *line)
{
    if (mode->from_terminal)
        line = paste_filter(&mode->paste, &mode->output, line);
    if (!line)
        return;
    Typed typed = typing_read(line, client_rules(&mode->client));
    if (typed.kind != TYPED_NOTHING || mode->output.interactive)
        mode->output.prompted = false;
    if (typed.kind == TYPED_NOTHING)
        return;
    if (!mode->client.study->review.is_wanted)
        mode->progress_due_ms = clock_ms() + FIRST_PROGRESS_MS;
    mode->deferred = NULL;
    run_typed(mode, line, typed);
    study_update(mode->client.study);
}

// The loop

// A script's lines wait for their turn. A person may also speak out of turn, if only to quit, but
// what is typed ahead of an answer that is about to come waits for it.
static bool is_listening(const LineMode *mode)
{
    const Client *client = &mode->client;
    const Study *study = client->study;
    if (mode->finished || ends_with_review(mode))
        return false;
    if (*prompt_now(mode).text)
        return true;
    bool answer_due = model_is_busy(client->model) || study->hint.is_wanted ||
                      (study->state == STUDY_SOLVING && !study->review.is_wanted);
    return mode->from_terminal && client_context(client) & AT_BOARD &&
           (!answer_due || client->view->link == LINK_LOST);
}

typedef enum { AWAIT_NOTHING, AWAIT_NEWS, AWAIT_NEWS_OR_INPUT } Wait;

// A script answers an offer out of turn. Its answer passes the moves that wait, unless it was
// written behind them before there was any offer.
static Wait read_answer(LineMode *mode)
{
    const char *line;
    for (size_t at = 0; (line = reader_peek(&mode->reader, at)); at += strlen(line) + 1) {
        int argument;
        const Verb *verb = verb_read(&mode->client, line, &argument);
        bool answers = verb && verb->answers_offer && verb->answers_offer(&mode->client);
        if (at == 0 ? answers || !*line : answers && at >= mode->read_before_offer) {
            mode->read_before_offer -= at < mode->read_before_offer ? strlen(line) + 1 : 0;
            run_line(mode, reader_remove(&mode->reader, at));
            return AWAIT_NOTHING;
        }
    }
    return reader_can_fill(&mode->reader) ? AWAIT_NEWS_OR_INPUT : AWAIT_NEWS;
}

// Runs one line, if one is due. Returns what to wait for before the next.
static Wait read_line(LineMode *mode)
{
    if (!is_listening(mode)) {
        bool has_offer = verb_is_available(&mode->client, "decline");
        return has_offer && !model_is_busy(mode->client.model) ? read_answer(mode) : AWAIT_NEWS;
    }
    Phrase prompt = prompt_now(mode);
    if (*prompt.text)
        output_prompt(&mode->output, prompt.text);
    const char *line = reader_remove(&mode->reader, 0);
    mode->read_before_offer = mode->reader.count;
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
        model_note_hangup(mode->client.model);
    finish(mode, EXIT_SUCCESS);
}

static bool open_mode(LineMode *mode, const Options *options, struct event_base *base)
{
    static const ModeHandlers HANDLERS = {on_model, on_study, on_say, LINE_VERBS};
    for (size_t i = 0; i < COUNT_OF(LEAVING_SIGNALS); i++) {
        mode->signals[i] = evsignal_new(base, LEAVING_SIGNALS[i], on_signal, mode);
        if (!mode->signals[i] || evsignal_add(mode->signals[i], NULL) != 0)
            return false;
    }
    mode->input = event_new(base, STDIN_FILENO, EV_READ, on_input, mode);
    return mode->input && client_open(&mode->client, options, base, &HANDLERS, mode);
}

// The loop runs once between any two lines, so that what the model has to say about one is told
// before the next is read.
static void run_mode(LineMode *mode, struct event_base *base)
{
    if (!mode->choosing_first)
        client_run_command(&mode->client);
    while (!mode->finished) {
        Wait wait = read_line(mode);
        int error =
            wait == AWAIT_NEWS_OR_INPUT ? event_add(mode->input, NULL) : event_del(mode->input);
        int flags = wait == AWAIT_NOTHING ? EVLOOP_NONBLOCK : EVLOOP_ONCE;
        if (error != 0 || fflush(stdout) != 0 || ferror(stdout) ||
            (!mode->finished && event_base_loop(base, flags) < 0))
            finish(mode, EXIT_FAILURE);
    }
}

int line_run(const Options *options, struct event_base *base)
{
    LineMode mode = {
        .from_terminal = isatty(STDIN_FILENO),
        .output.interactive = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO),
        .output.brief = options->brief,
        .output.flipped = options->flip,
        .choosing_first = options_leave_first_open(options),
        .exit_status = EXIT_FAILURE,
    };
    if (open_mode(&mode, options, base))
        run_mode(&mode, base);
    else
        warn(&mode, _("Out of memory."));
    client_close(&mode.client);
    for (size_t i = 0; i < COUNT_OF(LEAVING_SIGNALS); i++)
        events_free(mode.signals[i]);
    events_free(mode.input);
    return mode.exit_status;
}
