#include "line/line.h"

#include "events.h"
#include "line/announce.h"
#include "line/commands.h"
#include "line/prompt.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const int LEAVING_SIGNALS[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};

// What wakes the loop, beside the model.
typedef struct {
    struct event *input;
    struct event *signals[COUNT_OF(LEAVING_SIGNALS)];
} Wakers;

// A script's lines wait for their turn. A person may also speak out of turn, if only to quit, but
// what is typed ahead of an answer that is about to come waits for it.
static bool is_listening(const LineMode *mode)
{
    const ModelView *view = mode->view;
    if (mode->finished || mode_ends_with_review(mode))
        return false;
    if (prompt_now(mode) != PROMPT_NONE)
        return true;
    bool answer_due = model_is_busy(mode->model) || view->analyses.wanted == ANALYSIS_FOR_HINT;
    return mode->from_terminal && view->game.phase != PHASE_NO_GAME &&
           (!answer_due || view->link == LINK_LOST);
}

typedef enum { AWAIT_NOTHING, AWAIT_NEWS, AWAIT_NEWS_OR_INPUT } Wait;

// Takes one line, if one is due. Returns what to wait for before the next.
static Wait take_line(LineMode *mode)
{
    if (!is_listening(mode))
        return AWAIT_NEWS;
    Prompt prompt = prompt_now(mode);
    if (prompt != PROMPT_NONE)
        output_prompt(&mode->output, prompt_text(mode, prompt).text);
    const char *line = reader_next_line(&mode->reader);
    if (line)
        obey_line(mode, line);
    else if (mode->reader.ended)
        mode_finish(mode, EXIT_SUCCESS);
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
    mode_finish(mode, EXIT_SUCCESS);
}

static bool open_mode(LineMode *mode, Wakers *wakers, struct event_base *base)
{
    for (size_t i = 0; i < COUNT_OF(LEAVING_SIGNALS); i++) {
        wakers->signals[i] = evsignal_new(base, LEAVING_SIGNALS[i], on_signal, mode);
        if (!wakers->signals[i] || evsignal_add(wakers->signals[i], NULL) != 0)
            return false;
    }
    wakers->input = event_new(base, STDIN_FILENO, EV_READ, on_input, mode);
    mode->model = model_new(mode->options, base, announce_event, mode);
    return wakers->input && mode->model;
}

static void close_mode(LineMode *mode, Wakers *wakers)
{
    model_free(mode->model);
    for (size_t i = 0; i < COUNT_OF(LEAVING_SIGNALS); i++)
        events_free(wakers->signals[i]);
    events_free(wakers->input);
}

// The loop turns between any two lines, so that what the model has to say about one is told before
// the next is read.
static void run_mode(LineMode *mode, Wakers *wakers, struct event_base *base)
{
    mode->view = model_view(mode->model);
    if (!mode->choosing_first)
        model_run_command(mode->model);
    while (!mode->finished) {
        Wait wait = take_line(mode);
        int error =
            wait == AWAIT_NEWS_OR_INPUT ? event_add(wakers->input, NULL) : event_del(wakers->input);
        int turn = wait == AWAIT_NOTHING ? EVLOOP_NONBLOCK : EVLOOP_ONCE;
        if (error != 0 || fflush(stdout) != 0 || ferror(stdout) ||
            (!mode->finished && event_base_loop(base, turn) < 0))
            mode_finish(mode, EXIT_FAILURE);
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
    Wakers wakers = {0};
    if (open_mode(&mode, &wakers, base))
        run_mode(&mode, &wakers, base);
    else
        mode_warn(&mode, _("Out of memory."));
    close_mode(&mode, &wakers);
    return mode.exit_status;
}
