#include "line/paste.h"

#include "clock.h"
#include "text.h"

#include <string.h>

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
