#include "text/invocation.h"

#include <stdio.h>

static struct {
    Phrase on_terminal;
    Phrase piped;
    unsigned permissions;
} chosen = {.on_terminal = {"tictactoe"}, .piped = {"tictactoe"}, .permissions = ALLOW_ALL};

const char *invocation(void)
{
    return chosen.on_terminal.text;
}

const char *invocation_piped(void)
{
    return chosen.piped.text;
}

bool invocation_allows(Permission permission)
{
    return chosen.permissions & permission;
}

void invocation_complain(const char *reason)
{
    fprintf(stderr, "tictactoe: %s\n", reason);
}

bool invocation_reject(Phrase reason)
{
    invocation_complain(phrase_sanitized(reason.text).text);
    return false;
}

void invocation_set(const char *command, const char *piped_command, unsigned permissions)
{
    chosen.on_terminal = phrase_sanitized(command);
    chosen.piped = phrase_sanitized(piped_command);
    chosen.permissions = permissions;
}
