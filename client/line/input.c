#include "line/input.h"

#include "clock.h"
#include "session/notify.h"
#include "text.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

// Stands for a NUL, or for the rest of an overlong line, so that neither passes for a move.
enum { SUBSTITUTE = 0x1A };

void reader_fill(Reader *reader)
{
    char *end = reader->bytes + reader->count;
    ssize_t count = read(STDIN_FILENO, end, sizeof reader->bytes - reader->count);
    reader->ended = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    for (ssize_t i = 0; i < count; i++) // CRLF adds a blank line, which is skipped
        end[i] = (char)(end[i] == '\r' ? '\n' : end[i] ? end[i] : SUBSTITUTE);
    reader->count += count > 0 ? (size_t)count : 0;
    if (!reader_can_fill(reader) && !reader->ended && !memchr(reader->bytes, '\n', reader->count)) {
        reader->bytes[0] = SUBSTITUTE;
        reader->count = 1;
    }
    if (reader->ended && reader->count > 0 && reader->bytes[reader->count - 1] != '\n')
        reader->bytes[reader->count++] = '\n';
}

const char *reader_peek(Reader *reader, size_t at)
{
    const char *start = reader->bytes + at;
    const char *end = memchr(start, '\n', reader->count - at);
    if (!end)
        return NULL;
    memcpy(reader->line, start, (size_t)(end - start));
    reader->line[end - start] = '\0';
    return reader->line;
}

const char *reader_remove(Reader *reader, size_t at)
{
    if (!reader_peek(reader, at))
        return NULL;
    size_t length = strlen(reader->line) + 1;
    reader->count -= length;
    memmove(reader->bytes + at, reader->bytes + at + length, reader->count - at);
    return reader->line;
}

static const char START[] = "\033[200~";
static const char END[] = "\033[201~";

enum {
    MARK_LENGTH = sizeof START - 1,
    TIMEOUT_MS = 1000, // the player can erase the end mark with the rest of its line
};

const char *paste_filter(Paste *paste, Output *output, const char *line)
{
    int64_t now = clock_ms();
    bool goes_on = paste->is_open && now - paste->last_line_ms < TIMEOUT_MS;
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

// A terminal that does not take it is still good to play on.
static bool mark_pastes(bool wanted)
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
    tty_give_back();
    raise(number);
    tty_take();
    errno = error;
}

void tty_take(void)
{
    if (mark_pastes(true))
        handle_stop(on_stop);
}

void tty_give_back(void)
{
    notify_clear();
    mark_pastes(false);
    handle_stop(SIG_DFL);
}
