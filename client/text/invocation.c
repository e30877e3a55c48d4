#include "text/invocation.h"

#include "text/language.h"

#include <stdio.h>
#include <unistd.h>

static Phrase on_terminal = {"tictactoe"};
static Phrase piped = {"tictactoe"};

const char *invocation(void)
{
    return on_terminal.text;
}

const char *invocation_piped(void)
{
    return piped.text;
}

void invocation_warn(const char *message)
{
    fflush(stdout);
    if (*message)
        fprintf(stderr, "%s\n", message);
}

bool invocation_complain(const char *reason)
{
    invocation_warn(phrase("tictactoe: %s", phrase_sanitized(reason).text).text);
    return false;
}

// Spaces and carriage returns work on any terminal.
void invocation_show_progress(const char *text)
{
    static int shown_width;
    if ((shown_width == 0 && !*text) || !isatty(STDERR_FILENO))
        return;
    fflush(stdout);
    fprintf(stderr, "\r%*s\r%s", shown_width, "", text);
    shown_width = language_width(text);
}

void invocation_set(const char *command, const char *piped_command)
{
    on_terminal = phrase_sanitized(command);
    piped = phrase_sanitized(piped_command);
}
