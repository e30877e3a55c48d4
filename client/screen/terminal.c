#include "screen/terminal.h"

#include "events.h"
#include "screen/decoder.h"
#include "session/notify.h"
#include "text.h"
#include "text/permissions.h"

#include <curses.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <term.h>
#include <unistd.h>

typedef enum { TYPE_UNKNOWN, TYPE_INCAPABLE, TYPE_CAPABLE } TypeSupport;

// By how a name begins. Each falls back to its stand-in, and then to the plain types.
static const struct {
    const char *family;
    const char *stand_in;
} FAMILIES[] = {
    {"tmux", "screen-256color"},
    {"screen", "screen-256color"},
    {"rxvt", "rxvt-unicode"},
    {"linux", "linux"},
    {"vt1", "vt100"},
    {"vt2", "vt220"},
    {"vt3", "vt220"},
    {"vt4", "vt220"},
};

static const char *const XTERM_FAMILIES[] = {
    "xterm",   "alacritty", "contour", "foot",        "ghostty", "gnome", "iTerm", "kitty",
    "konsole", "mintty",    "mlterm",  "ms-terminal", "putty",   "rio",   "vte",   "wezterm"};

static TypeSupport support_for(const char *name)
{
    int found = 0;
    if (setupterm(name, STDOUT_FILENO, &found) != OK)
        return found == 1 ? TYPE_INCAPABLE : TYPE_UNKNOWN; // 1: a printer
    bool capable = clear_screen && cursor_address && strncmp(cursor_address, "\033[", 2) == 0;
    del_curterm(cur_term);
    return capable ? TYPE_CAPABLE : TYPE_INCAPABLE;
}

static const char *stand_in_for(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++)
        if (strncmp(name, FAMILIES[i].family, strlen(FAMILIES[i].family)) == 0)
            return FAMILIES[i].stand_in;
    // Whatever has so many colours follows xterm.
    const char *colours = getenv("COLORTERM");
    bool is_modern = strstr(name, "-256color") || strstr(name, "-direct") || (colours && *colours);
    for (size_t i = 0; i < COUNT_OF(XTERM_FAMILIES); i++)
        is_modern |= strncmp(name, XTERM_FAMILIES[i], strlen(XTERM_FAMILIES[i])) == 0;
    // So does nearly any terminal that ssh runs in, and a visitor cannot install its description.
    return is_modern || !permissions_allow(ALLOW_TERMINFO) ? "xterm-256color" : NULL;
}

const char *terminal_type(void)
{
    const char *name = getenv("TERM");
    if (!name || !*name)
        return NULL;
    TypeSupport support = support_for(name);
    if (support != TYPE_UNKNOWN)
        return support == TYPE_CAPABLE ? name : NULL;
    const char *const nearest[] = {stand_in_for(name), "xterm", "vt100"};
    for (size_t i = 0; nearest[0] && i < COUNT_OF(nearest); i++)
        if (support_for(nearest[i]) == TYPE_CAPABLE)
            return nearest[i];
    return NULL;
}

bool terminal_type_is_unknown(void)
{
    const char *name = getenv("TERM");
    return name && *name && support_for(name) == TYPE_UNKNOWN;
}

enum {
    OLD_MOUSE_COLUMNS = 223, // the X10 protocol cannot report a click further right
    MEASURING_ROW = 1,       // an answer about row 0 would look like Shift+F3
    READ_SIZE = 4096,
    PASTE_SIZE = 256, // the rest of a paste is dropped
};

static const int SIGNALS[] = {SIGWINCH, SIGCONT, SIGTSTP, SIGINT, SIGQUIT, SIGTERM, SIGHUP};

struct Terminal {
    SCREEN *screen;
    struct event *input;
    struct event *silence;
    struct event *signals[COUNT_OF(SIGNALS)];
    Decoder decoder;
    bool measuring;
    char paste[PASTE_SIZE];
    bool has_pending_paste;
    const TerminalHandlers *handlers;
    void *context;
};

// Modes

static bool has_old_mouse(void)
{
    return key_mouse != NULL && strcmp(key_mouse, "\033[M") == 0;
}

// Bracketed paste, the focus, and clicks in the SGR protocol. A terminal ignores a mode that it
// lacks, and a failed write shows as a hang-up.
static void ask_for_reports(bool wanted)
{
    char final = wanted ? 'h' : 'l';
    printf("\033[?2004%c\033[?1004%c", final, final);
    if (key_mouse != NULL)
        printf("\033[?1000%c\033[?1006%c", final, final);
    fflush(stdout);
}

// A terminal that lacks one of these is still good to play on.
static void set_modes(void)
{
    raw(); // or a Ctrl-C, Ctrl-S or Ctrl-Z inside a paste would take effect
    noecho();
    curs_set(0);
    leaveok(stdscr, true);
    typeahead(-1);
    refresh();
    ask_for_reports(true);
}

static void give_back(void)
{
    notify_clear();
    notify_note_focus(false); // no report will say when it goes
    ask_for_reports(false);
    flushinp(); // or the release of a last click reaches the shell
    endwin();
}

// Assumes nothing of the terminal's size, modes or contents.
static void reenter(const Terminal *terminal)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
    reset_prog_mode();
    ask_for_reports(true);
    clearok(curscr, true);
    terminal->handlers->wiped(terminal->context);
}

// `target` is as for kill. Without job control nothing stops, and the game goes on at once.
static void suspend(const Terminal *terminal, pid_t target)
{
    struct sigaction stop = {.sa_handler = SIG_DFL};
    struct sigaction usual;
    if (sigaction(SIGTSTP, &stop, &usual) != 0)
        return;
    give_back();
    kill(target, SIGTSTP);
    sigaction(SIGTSTP, &usual, NULL);
    reenter(terminal);
}

// Input

static void handle_key(const Terminal *terminal, int key)
{
    if (key == CONTROL('C') || key == CONTROL('\\'))
        terminal->handlers->ended(terminal->context, false);
    else if (key == CONTROL('Z'))
        suspend(terminal, 0);
    else if (key == CONTROL('L'))
        reenter(terminal);
    else
        terminal->handlers->key(terminal->context, key);
}

static void handle_paste(Terminal *terminal, InputEvent event)
{
    size_t length = event.kind == INPUT_PASTE ? 0 : strlen(terminal->paste);
    if (length == PASTE_SIZE - 1)
        return;
    if (event.kind == INPUT_PASTED)
        terminal->paste[length++] = (char)event.key;
    terminal->paste[length] = '\0';
    terminal->has_pending_paste = true;
}

// Not for each byte, since each call draws the screen.
static void flush_paste(Terminal *terminal)
{
    if (terminal->has_pending_paste)
        terminal->handlers->pasted(terminal->context, terminal->paste);
    terminal->has_pending_paste = false;
}

static void dispatch(Terminal *terminal, InputEvent event)
{
    const TerminalHandlers *handlers = terminal->handlers;
    bool is_click = event.kind == INPUT_CLICK || (event.kind == INPUT_OLD_CLICK && has_old_mouse());
    if (event.kind == INPUT_KEY || is_click) {
        notify_note_input();
        flush_paste(terminal);
    }
    if (event.kind == INPUT_KEY) {
        handle_key(terminal, event.key);
    } else if (is_click) {
        handlers->click(terminal->context, event.point);
    } else if (event.kind == INPUT_PASTE || event.kind == INPUT_PASTED) {
        handle_paste(terminal, event);
    } else if (event.kind == INPUT_FOCUS_IN || event.kind == INPUT_FOCUS_OUT) {
        notify_note_focus(event.kind == INPUT_FOCUS_IN);
    } else if (event.kind == INPUT_POSITION && terminal->measuring &&
               event.point.y == MEASURING_ROW) {
        terminal->measuring = false;
        handlers->measured(terminal->context, event.point.x);
    }
}

// Returns false after a hang-up.
static bool read_input(Terminal *terminal)
{
    uint8_t bytes[READ_SIZE];
    ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (count <= 0)
        return count < 0 && (errno == EINTR || errno == EAGAIN);
    for (const uint8_t *next = bytes; next < bytes + count;)
        dispatch(terminal, decoder_feed(&terminal->decoder, &next, bytes + count));
    flush_paste(terminal);
    return true;
}

// Called for input and for silence. Either may be stale: a busy machine runs timers late, and the
// shell reads while this program is stopped.
static void on_input(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    Terminal *terminal = context;
    fd_set input; // not poll, which on macOS refuses /dev/tty
    FD_ZERO(&input);
    FD_SET(STDIN_FILENO, &input);
    int ready = select(STDIN_FILENO + 1, &input, NULL, NULL, &(struct timeval){0});
    if (ready == 0 && what == EV_TIMEOUT)
        dispatch(terminal, decoder_give_up(&terminal->decoder));
    bool alive = ready <= 0 || read_input(terminal);

    int patience = decoder_timeout_ms(&terminal->decoder);
    evtimer_del(terminal->silence);
    if (!alive || (patience > 0 && !events_add_after(terminal->silence, patience)))
        terminal->handlers->ended(terminal->context, !alive);
}

static void on_signal(evutil_socket_t number, short what, void *context)
{
    (void)what;
    const Terminal *terminal = context;
    if (number == SIGWINCH || number == SIGCONT)
        reenter(terminal);
    else if (number == SIGTSTP)
        suspend(terminal, getpid());
    else
        terminal->handlers->ended(terminal->context, number == SIGHUP);
}

static bool watch_events(Terminal *terminal, struct event_base *base)
{
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        terminal->signals[i] = evsignal_new(base, SIGNALS[i], on_signal, terminal);
        if (!terminal->signals[i] || event_add(terminal->signals[i], NULL) != 0)
            return false;
    }
    terminal->silence = evtimer_new(base, on_input, terminal);
    terminal->input = event_new(base, STDIN_FILENO, EV_READ | EV_PERSIST, on_input, terminal);
    return terminal->silence && terminal->input && event_add(terminal->input, NULL) == 0;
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
        terminal->screen = newterm(terminal_type(), stdout, stdin);
    if (!terminal->screen) {
        terminal_close(terminal);
        return NULL;
    }
    set_modes();
    return terminal;
}

void terminal_close(Terminal *terminal)
{
    // A read may find the terminal gone before SIGHUP says so, and there is still a game to save.
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGHUP);
    (void)sigprocmask(SIG_BLOCK, &blocked, NULL); // it fails only for a wrong first argument
    if (terminal->screen) {
        give_back();
        delscreen(terminal->screen);
    }
    events_free(terminal->input);
    events_free(terminal->silence);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        events_free(terminal->signals[i]);
    free(terminal);
}

void terminal_measure(Terminal *terminal, const char *text)
{
    // Writes the text, asks where the cursor is, and erases the row.
    printf("\033[%d;1H%s\033[6n\033[2K", MEASURING_ROW + 1, text);
    terminal->measuring = fflush(stdout) == 0;
    clearok(curscr, true); // curses no longer knows where the cursor is
}

Rect terminal_area(void)
{
    return (Rect){.width = has_old_mouse() ? smaller(COLS, OLD_MOUSE_COLUMNS) : COLS,
                  .height = LINES};
}
