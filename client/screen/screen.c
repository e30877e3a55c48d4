#include "screen/screen.h"

#include "clock.h"
#include "events.h"
#include "screen/canvas.h"
#include "screen/draw.h"
#include "screen/input.h"
#include "screen/terminal.h"
#include "screen/ui.h"
#include "text/invocation.h"
#include "text/language.h"
#include "words/game.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MEASURING_MS = 250 }; // the first picture waits so long for the terminal's answer

typedef struct {
    struct event_base *base;
    struct event *tick;
    struct event *release;   // of the buttons that are held
    struct event *measuring; // pending while the first picture waits
    Client client;
    Ui ui;
    Input input;
} Screen;

// Ends every event. Curses sends only what differs, so drawing everything does not flicker.
static void show(void *context)
{
    Screen *screen = context;
    if (screen->ui.finished) {
        event_base_loopbreak(screen->base);
        return;
    }
    // Without a timer, it merely waits for the next event.
    const Page *page = screen->ui.page;
    if ((page->tick || page->shows_unfinished) && !evtimer_pending(screen->tick, NULL))
        (void)events_add_after(screen->tick, SECOND_MS);
    if (ui_is_held(&screen->ui))
        (void)events_add_after(screen->release, screen->ui.held_until_ms - clock_ms());
    if (!evtimer_pending(screen->measuring, NULL))
        draw(&screen->ui, terminal_area());
}

static void act(Screen *screen, Action action)
{
    if (!screen->ui.finished)
        ui_apply(&screen->ui, action);
    show(screen);
}

static void on_key(void *context, int key)
{
    Screen *screen = context;
    if (evtimer_pending(screen->measuring, NULL)) { // a key means what the picture says
        evtimer_del(screen->measuring);
        show(screen);
    }
    int column = input_column_meant(&screen->input, &screen->ui, key);
    if (column)
        ui_apply(&screen->ui, (Action){ACTION_TYPE, column});
    act(screen, input_from_key(&screen->input, &screen->ui, key));
}

static void on_click(void *context, Point point)
{
    Screen *screen = context;
    act(screen, input_from_click(&screen->input, &screen->ui, point));
}

static void on_pasted(void *context, const char *start)
{
    Screen *screen = context;
    ui_paste(&screen->ui, start);
    show(screen);
}

static void on_measured(void *context, int width)
{
    Screen *screen = context;
    canvas_use_glyphs(glyphs_for_sample_width(width));
    evtimer_del(screen->measuring);
    show(screen);
}

static void on_timeout(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    show(context);
}

static void on_ended(void *context, bool hung_up)
{
    Screen *screen = context;
    if (hung_up)
        model_note_hangup(screen->ui.model);
    act(screen, (Action){ACTION_QUIT, 0});
}

static void on_model(void *context, ModelEvent event)
{
    Screen *screen = context;
    ui_on_model(&screen->ui, event);
    show(screen);
}

static void on_study(void *context, StudyEvent event)
{
    Screen *screen = context;
    ui_on_study(&screen->ui, event);
    show(screen);
}

static void on_say(void *context, const char *text, bool is_refusal)
{
    (is_refusal ? ui_warn : ui_tell)(&((Screen *)context)->ui, text);
}

static void on_tick(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    Screen *screen = context;
    ui_tick(&screen->ui);
    show(screen);
}

static int fail(const char *reason, int status)
{
    invocation_warn(phrase("tictactoe: %s", reason).text);
    return status;
}

// What stays on the terminal: the result, or the way back into the game.
static int say_farewell(const Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    const Snapshot *round = client_round(ui->client);
    Phrase failure = ui->view->message;
    int status = ui->view->exit_status;
    Phrase farewell = {0};
    if (round->phase == PHASE_OVER && round->ending != ENDING_NONE)
        farewell = words_state(round);
    if (game->phase == PHASE_OVER && game->round > 0)
        phrase_add(&farewell, "\n", words_score(game).text);
    Phrase how_to_resume = client_leave(ui->client);
    if (ui->failed)
        return fail(failure.text, status);
    phrase_add(&farewell, "\n", *how_to_resume.text ? how_to_resume.text : ui->how_to_resume.text);
    if (*farewell.text)
        (void)puts(farewell.text); // after a hang-up there is nobody to tell
    return EXIT_SUCCESS;
}

static int run(Screen *screen)
{
    static const TerminalHandlers HANDLERS = {on_key,      on_click, on_pasted,
                                              on_measured, show,     on_ended};
    Terminal *terminal = terminal_open(screen->base, &HANDLERS, screen);
    if (!terminal)
        return fail(_("Cannot set up the terminal. Try --plain."), EXIT_FAILURE);
    canvas_start(language_is_ascii());
    if (canvas_glyphs()->sample) {
        terminal_measure(terminal, canvas_glyphs()->sample);
        (void)events_add_after(screen->measuring, MEASURING_MS); // or it is drawn at once
    }
    ui_start(&screen->ui, &screen->client);
    show(screen);
    bool ran = event_base_dispatch(screen->base) == 0;
    terminal_close(terminal);
    return ran ? say_farewell(&screen->ui) : fail(_("The event loop failed."), EXIT_FAILURE);
}

static bool is_on_terminal(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

bool screen_is_usable(void)
{
    return is_on_terminal() && terminal_type() != NULL;
}

void screen_explain_absence(void)
{
    const char *name = getenv("TERM");
    if (name && is_on_terminal() && terminal_type_is_unknown())
        (void)fprintf(stderr,
                      _("The terminal type '%s' is unknown, so this is line mode. For the full "
                        "screen, try TERM=xterm-256color.\n"),
                      phrase_sanitized(name).text);
}

int screen_run(const Options *options, struct event_base *base)
{
    static const ModeHandlers HANDLERS = {on_model, on_study, on_say, NULL};
    Screen screen = {.base = base};
    screen.tick = evtimer_new(base, on_tick, &screen);
    screen.release = evtimer_new(base, on_timeout, &screen);
    screen.measuring = evtimer_new(base, on_timeout, &screen);
    bool has_timers = screen.tick && screen.release && screen.measuring;
    bool is_open = has_timers && client_open(&screen.client, options, base, &HANDLERS, &screen);
    int status = is_open ? run(&screen) : fail(_("Out of memory."), EXIT_FAILURE);
    client_close(&screen.client);
    events_free(screen.tick);
    events_free(screen.release);
    events_free(screen.measuring);
    return status;
}
