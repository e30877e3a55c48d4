#include "line.h"

#include "clock.h"
#include "events.h"
#include "paste.h"
#include "reader.h"
#include "report.h"
#include "story.h"
#include "typing.h"
#include "words.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const int leaving_signals[] = {SIGINT, SIGTERM, SIGHUP};

enum { REVIEW_PROGRESS_MS = 2000 };

// What the player is expected to say.
typedef enum { ASK_NOTHING, ASK_WHO_FIRST, ASK_MOVE, ASK_CLAIM, ASK_PLAY_AGAIN } Question;

typedef struct {
    const Options *options;
    Model *model;
    const ModelView *view;
    Snapshot told;
    Reader reader;
    Paste paste;
    Output output;
    bool from_terminal;
    bool choosing_first;
    int64_t progress_due_ms;
    bool finished;
    int exit_status;
    struct event *input;
    struct event *claim_timer;
    struct event *signals[COUNT_OF(leaving_signals)];
} Session;

static void say(Session *session, const char *text)
{
    output_line(&session->output, text);
}

// For what is not part of the game.
static void warn(Session *session, const char *text)
{
    if (!*text)
        return;
    output_end_prompt(&session->output);
    fflush(stdout);
    fprintf(stderr, "%s\n", text);
}

static void finish(Session *session, int exit_status)
{
    output_end_prompt(&session->output);
    say(session, model_leave(session->model).text);
    session->finished = true;
    session->exit_status = exit_status;
}

static Rules current_rules(const Session *session)
{
    const Snapshot *game = &session->view->game;
    return game->phase == PHASE_NO_GAME ? session->options->setup.rules : game->rules;
}

static bool opponent_is_away(const Snapshot *game)
{
    return game->phase == PHASE_PLAYING && game->you != MARK_NONE &&
           snapshot_absentee(game) != MARK_NONE;
}

static Question current_question(const Session *session)
{
    const ModelView *view = session->view;
    const Snapshot *game = &view->game;
    if (view->busy || view->analysing || view->link != LINK_UP)
        return ASK_NOTHING;
    if (session->choosing_first)
        return ASK_WHO_FIRST;
    if (snapshot_is_my_turn(game))
        return ASK_MOVE;
    if (opponent_is_away(game) && model_claim_seconds(session->model) == 0)
        return ASK_CLAIM;
    if (game->phase == PHASE_OVER && game->you != MARK_NONE &&
        !game->players[game->you].wants_rematch)
        return ASK_PLAY_AGAIN;
    return ASK_NOTHING;
}

static Phrase prompt_for(const Session *session, Question question)
{
    switch (question) {
    case ASK_WHO_FIRST:
        return phrase("%s %s", words_who_goes_first(), _("(me, computer, random, or a cell)"));
    case ASK_MOVE:
        return phrase(_("Your move (%s):"), words_mark(session->view->game.you));
    case ASK_CLAIM:
        return phrase("%s", _("Type claim to take the win, or keep waiting:"));
    default:
        return phrase("%s", _("Play again? (yes, no, review)"));
    }
}

// A script's lines wait for their turn. A person may also speak out of turn, if only to quit, but
// what is typed ahead of an answer that is about to come waits for it.
static bool is_listening(const Session *session)
{
    const ModelView *view = session->view;
    if (session->finished)
        return false;
    if (current_question(session) != ASK_NOTHING)
        return true;
    bool answer_due = view->busy || (view->analysing && view->game.phase != PHASE_OVER);
    return session->from_terminal && view->game.phase != PHASE_NO_GAME &&
           (!answer_due || view->link == LINK_LOST);
}

static void choose_first(Session *session, Typed typed)
{
    Setup setup = session->options->setup;
    if (typed.kind == TYPED_ME || typed.kind == TYPED_CELL) {
        setup.first = FIRST_ME;
    } else if (typed.kind == TYPED_COMPUTER) {
        setup.first = FIRST_OPPONENT;
    } else if (typed.kind == TYPED_RANDOM) {
        setup.first = FIRST_RANDOM;
    } else {
        say(session, _("Please answer me, computer or random, or type a cell to play it."));
        return;
    }
    session->choosing_first = false;
    model_start(session->model, &setup, typed.cell);
}

static void start_review(Session *session)
{
    const Snapshot *game = &session->view->game;
    if (game->phase != PHASE_OVER)
        say(session, _("A review comes after the round."));
    else if (game->moves.count == 0)
        say(session, _("There are no moves to review."));
    session->progress_due_ms = clock_ms() + SECOND_MS / 2;
    model_review(session->model);
}

static void answer_play_again(Session *session, TypedKind kind)
{
    if (kind == TYPED_YES)
        model_rematch(session->model);
    else if (kind == TYPED_NO)
        finish(session, EXIT_SUCCESS);
    else
        say(session, _("The round is over. Please answer yes or no."));
}

static void play(Session *session, Typed typed)
{
    static void (*const actions[])(Model *) = {
        [TYPED_HINT] = model_hint,
        [TYPED_UNDO] = model_undo,
        [TYPED_RESIGN] = model_resign,
        [TYPED_CLAIM] = model_claim,
    };
    const Snapshot *game = &session->view->game;
    if (session->view->busy)
        say(session, _("Still waiting for the daemon."));
    else if (typed.kind < COUNT_OF(actions) && actions[typed.kind])
        actions[typed.kind](session->model);
    else if (typed.kind == TYPED_REVIEW)
        start_review(session);
    else if (typed.kind == TYPED_BOARD)
        story_board(&session->output, game);
    else if (game->phase == PHASE_OVER && game->you != MARK_NONE)
        answer_play_again(session, typed.kind);
    else if (typed.kind == TYPED_CELL)
        model_move(session->model, typed.cell);
    else if (rules_have_digits(game->rules))
        say(session, _("That is not a cell. Type 1 to 9, a cell such as b2, or help."));
    else
        say(session, _("That is not a cell. Type a cell such as b2, or help."));
}

static void obey(Session *session, const char *line)
{
    if (session->from_terminal)
        line = paste_filter(&session->paste, &session->output, line);
    if (!line)
        return;
    Rules rules = current_rules(session);
    Typed typed = typing_read(line, rules);
    if (typed.kind == TYPED_NOTHING && !session->output.interactive)
        return;
    session->output.prompted = false;
    if (typed.kind == TYPED_NOTHING)
        return;
    if (typed.kind == TYPED_QUIT)
        finish(session, EXIT_SUCCESS);
    else if (typed.kind == TYPED_HELP)
        story_help(&session->output, &session->view->game, rules);
    else if (typed.kind == TYPED_OFF_BOARD)
        say(session, phrase(_("That is off the board, which goes from a1 to %s."),
                            words_cell(rules, rules_cell_count(rules) - 1).text)
                         .text);
    else if (session->choosing_first)
        choose_first(session, typed);
    else
        play(session, typed);
}

typedef enum { AWAIT_NOTHING, AWAIT_NEWS, AWAIT_NEWS_OR_INPUT } Wait;

// Takes one line, if one is due. Returns what to wait for before the next.
static Wait converse(Session *session)
{
    if (!is_listening(session))
        return AWAIT_NEWS;
    Question question = current_question(session);
    if (question != ASK_NOTHING)
        output_prompt(&session->output, prompt_for(session, question).text);
    const char *line = reader_next_line(&session->reader);
    if (line)
        obey(session, line);
    else if (session->reader.ended)
        finish(session, EXIT_SUCCESS);
    else
        return AWAIT_NEWS_OR_INPUT;
    return AWAIT_NOTHING;
}

static void tell_news(Session *session)
{
    const Snapshot *game = &session->view->game;
    if (session->view->busy || game->phase == PHASE_NO_GAME)
        return;
    story_news(&session->output, &session->told, session->model);
    session->told = *game;

    int seconds = model_claim_seconds(session->model);
    if (opponent_is_away(game) && seconds > 0)
        events_add_after(session->claim_timer, seconds * SECOND_MS);
    else
        evtimer_del(session->claim_timer);
    if (game->ending == ENDING_WITHDRAWN)
        finish(session, EXIT_SUCCESS);
}

static void tell_review(Session *session)
{
    const Review *review = &session->view->review;
    if (review_is_complete(review)) {
        story_review(&session->output, &session->view->game, review);
    } else if (clock_ms() >= session->progress_due_ms) {
        say(session, words_review_progress(review).text);
        session->progress_due_ms = clock_ms() + REVIEW_PROGRESS_MS;
    }
}

static void tell_refusal(Session *session)
{
    if (session->view->game.phase == PHASE_NO_GAME) {
        warn(session, session->view->message.text);
        finish(session, EXIT_FAILURE);
        return;
    }
    tell_news(session);
    say(session, session->view->message.text);
}

static void on_model_event(void *context, ModelEvent event)
{
    Session *session = context;
    const ModelView *view = session->view;
    if (session->finished)
        return;
    switch (event) {
    case MODEL_GAME:
        tell_news(session);
        break;
    case MODEL_REFUSED:
        tell_refusal(session);
        break;
    case MODEL_HINT:
        say(session, words_hint(&view->game, &view->hint).text);
        break;
    case MODEL_REVIEW:
        tell_review(session);
        break;
    case MODEL_LIST:
        report_games(view->listed, view->listed_count);
        finish(session, EXIT_SUCCESS);
        break;
    case MODEL_STATUS:
        report_status(&view->status);
        finish(session, EXIT_SUCCESS);
        break;
    case MODEL_LINK:
    case MODEL_NOTICE:
        warn(session, view->message.text);
        break;
    case MODEL_FAILED:
        warn(session, view->message.text);
        finish(session, view->exit_status);
        break;
    }
}

static void on_input(evutil_socket_t input, short what, void *context)
{
    (void)input, (void)what;
    reader_fill(&((Session *)context)->reader);
}

static void on_claim_due(evutil_socket_t none, short what, void *context)
{
    (void)none, (void)what;
    Session *session = context;
    if (session->view->link == LINK_UP)
        say(session, words_absence(&session->view->game, 0).text);
}

static void on_signal(evutil_socket_t number, short what, void *context)
{
    (void)number, (void)what;
    finish(context, EXIT_SUCCESS);
}

static bool open_session(Session *session, struct event_base *base)
{
    for (size_t i = 0; i < COUNT_OF(leaving_signals); i++) {
        session->signals[i] = evsignal_new(base, leaving_signals[i], on_signal, session);
        if (!session->signals[i] || evsignal_add(session->signals[i], NULL) != 0)
            return false;
    }
    session->input = event_new(base, STDIN_FILENO, EV_READ, on_input, session);
    session->claim_timer = evtimer_new(base, on_claim_due, session);
    session->model = model_new(session->options, base, on_model_event, session);
    return session->input && session->claim_timer && session->model;
}

static void close_session(Session *session)
{
    model_free(session->model);
    for (size_t i = 0; i < COUNT_OF(leaving_signals); i++)
        events_free(session->signals[i]);
    events_free(session->input);
    events_free(session->claim_timer);
}

// The loop turns between any two lines, so that what the model has to say about one is told before
// the next is read.
static void run_session(Session *session, struct event_base *base)
{
    session->view = model_view(session->model);
    if (!session->choosing_first)
        model_run_command(session->model);
    while (!session->finished) {
        Wait wait = converse(session);
        int error = wait == AWAIT_NEWS_OR_INPUT ? event_add(session->input, NULL)
                                                : event_del(session->input);
        int turn = wait == AWAIT_NOTHING ? EVLOOP_NONBLOCK : EVLOOP_ONCE;
        if (error != 0 || fflush(stdout) != 0 || ferror(stdout) ||
            (!session->finished && event_base_loop(base, turn) < 0))
            finish(session, EXIT_FAILURE);
    }
}

int line_run(const Options *options, struct event_base *base)
{
    Session session = {
        .options = options,
        .from_terminal = isatty(STDIN_FILENO),
        .output.interactive = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO),
        .choosing_first = options->command == COMMAND_PLAY && options->setup.first == FIRST_ASK,
        .exit_status = EXIT_FAILURE,
    };
    if (open_session(&session, base))
        run_session(&session, base);
    else
        warn(&session, _("Out of memory."));
    close_session(&session);
    return session.exit_status;
}
