#include "paste.h"

#include "clock.h"
#include "text.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static const char START[] = "\033[200~";
static const char END[] = "\033[201~";

enum {
    MARK_LENGTH = sizeof START - 1,
    PATIENCE_MS = 1000, // the player can erase the end mark with the rest of its line
};

// A terminal that does not take it is still good to play on.
static bool set_marking(bool wanted)
{
    const char sequence[] = {'\033', '[', '?', '2', '0', '0', '4', wanted ? 'h' : 'l'};
    return write(STDOUT_FILENO, sequence, sizeof sequence) > 0;
}

static void handle_stop(void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART | SA_NODEFER};
    sigaction(SIGTSTP, &action, NULL);
}

static void on_stop(int number)
{
    int error = errno;
    set_marking(false);
    handle_stop(SIG_DFL);
    raise(number);
    handle_stop(on_stop);
    set_marking(true);
    errno = error;
}

void paste_start_marking(void)
{
    if (set_marking(true))
        handle_stop(on_stop);
}

void paste_stop_marking(void)
{
    handle_stop(SIG_DFL);
    set_marking(false);
}

const char *paste_filter(Paste *paste, Output *output, const char *line)
{
    int64_t now = clock_ms();
    bool goes_on = paste->is_open && now - paste->last_line_ms < PATIENCE_MS;
    paste->is_open = goes_on;
    paste->last_line_ms = now;

    size_t length = 0;
    bool began_here = false;
    while (*line && length < sizeof paste->line - 1) {
        bool starts = strncmp(line, START, MARK_LENGTH) == 0;
        if (!starts && strncmp(line, END, MARK_LENGTH) != 0) {
            paste->line[length++] = *line++;
            continue;
        }
        if (!starts && !began_here) // the last line of a paste that was dropped
            length = 0;
        paste->is_open = began_here = starts;
        line += MARK_LENGTH;
    }
    paste->line[length] = '\0';
    if (paste->is_open && !goes_on)
        output_line(output, _("Pasted text is ignored."));
    return paste->is_open ? NULL : paste->line;
}
