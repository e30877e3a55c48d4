#include "text/invocation.h"

#include <stdio.h>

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

bool invocation_reject(const char *format, ...)
{
    Phrase reason;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(reason.text, sizeof reason.text, format, arguments);
    va_end(arguments);
    invocation_warn(phrase("tictactoe: %s", phrase_sanitized(reason.text).text).text);
    return false;
}

void invocation_set(const char *command, const char *piped_command)
{
    on_terminal = phrase_sanitized(command);
    piped = phrase_sanitized(piped_command);
}
