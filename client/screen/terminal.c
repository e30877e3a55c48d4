#include "terminal.h"

#include "events.h"
#include "text.h"

#include <curses.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

enum {
    ESCAPE_DELAY_MS = 50,    // how long Esc may still turn out to begin another key
    OLD_MOUSE_COLUMNS = 223, // the X10 protocol cannot report a click further right
    ASCII_END = 128,
};

// Ctrl-Z is left to curses, which restores the terminal before it stops.
static const int SIGNALS[] = {SIGWINCH, SIGCONT, SIGINT, SIGQUIT, SIGTERM, SIGHUP};

struct Terminal {
    SCREEN *screen;
    struct event *input;
    struct event *signals[COUNT_OF(SIGNALS)];
    const TerminalHandlers *handlers;
    void *context;
};

bool terminal_is_capable(void)
{
    int error = 0;
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) ||
        setupterm(NULL, STDOUT_FILENO, &error) != OK)
        return false;
    bool capable = cursor_address != NULL && clear_screen != NULL;
    del_curterm(cur_term);
    return capable;
}

static void read_click(const Terminal *terminal)
{
    MEVENT mouse;
    // Curses reports a quick press and release with one KEY_MOUSE.
    while (getmouse(&mouse) == OK)
        if (mouse.bstate & BUTTON1_PRESSED)
            terminal->handlers->click(terminal->context, (Point){mouse.x, mouse.y});
}

static bool has_hung_up(int fd)
{
    struct pollfd input = {.fd = fd};
    return poll(&input, 1, 0) > 0;
}

// Curses hands over a sequence that it does not know byte by byte, as Esc and a row of keys.
static bool skip_unknown_sequence(void)
{
    int key = getch();
    if (key != '[') {
        if (key != ERR)
            ungetch(key);
        return false;
    }
    do
        key = getch();
    while (key != ERR && key < '@'); // up to its final byte
    return true;
}

static void on_input(evutil_socket_t fd, short what, void *context)
{
    (void)what;
    const Terminal *terminal = context;
    if (has_hung_up(fd)) {
        terminal->handlers->ended(terminal->context);
        return;
    }
    for (int key = getch(); key != ERR; key = getch()) {
        if (key == '\033' && skip_unknown_sequence())
            continue;
        if (key == KEY_MOUSE)
            read_click(terminal);
        else if (key < ASCII_END || key >= KEY_MIN)
            terminal->handlers->key(terminal->context, key);
    }
}

static void on_signal(evutil_socket_t number, short what, void *context)
{
    (void)what;
    const Terminal *terminal = context;
    if (number != SIGWINCH && number != SIGCONT) {
        terminal->handlers->ended(terminal->context);
        return;
    }
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
    keypad(stdscr, true); // after Ctrl-Z, curses would misread the first arrow key
    clearok(curscr, true);
    terminal->handlers->resized(terminal->context);
}

static bool watch_events(Terminal *terminal, struct event_base *base)
{
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        terminal->signals[i] = evsignal_new(base, SIGNALS[i], on_signal, terminal);
        if (!terminal->signals[i] || event_add(terminal->signals[i], NULL) != 0)
            return false;
    }
    terminal->input = event_new(base, STDIN_FILENO, EV_READ | EV_PERSIST, on_input, terminal);
    return terminal->input && event_add(terminal->input, NULL) == 0;
}

// A terminal that lacks one of these is still good to play on.
static void set_modes(void)
{
    cbreak();
    noecho();
    curs_set(0);
    leaveok(stdscr, true);
    keypad(stdscr, true);
    nodelay(stdscr, true);
    typeahead(-1);
    set_escdelay(ESCAPE_DELAY_MS);
    mouseinterval(0);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED, NULL);
}

Terminal *terminal_open(struct event_base *base, const TerminalHandlers *handlers, void *context)
{
    Terminal *terminal = calloc(1, sizeof *terminal);
    if (!terminal)
        return NULL;
    terminal->handlers = handlers;
    terminal->context = context;
    // Signals come first: curses takes over those that have no handler yet.
    if (watch_events(terminal, base))
        terminal->screen = newterm(NULL, stdout, stdin);
    if (!terminal->screen) {
        terminal_close(terminal);
        return NULL;
    }
    set_modes();
    return terminal;
}

void terminal_close(Terminal *terminal)
{
    if (terminal->screen) {
        flushinp(); // or the release of a last click reaches the shell
        endwin();
        delscreen(terminal->screen);
    }
    events_free(terminal->input);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        events_free(terminal->signals[i]);
    free(terminal);
}

Rect terminal_area(void)
{
    bool old_mouse = key_mouse != NULL && strcmp(key_mouse, "\033[M") == 0;
    return (Rect){.width = old_mouse ? smaller(COLS, OLD_MOUSE_COLUMNS) : COLS, .height = LINES};
}
