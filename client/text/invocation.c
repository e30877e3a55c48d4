#include "text/invocation.h"

#include <stdio.h>

static struct {
    Phrase on_terminal;
    Phrase piped;
    bool is_visit;
    bool forgets;
} chosen = {.on_terminal = {"tictactoe"}, .piped = {"tictactoe"}};

const char *invocation(void)
{
    return chosen.on_terminal.text;
}

const char *invocation_piped(void)
{
    return chosen.piped.text;
}

bool invocation_is_visit(void)
{
    return chosen.is_visit;
}

bool invocation_forgets(void)
{
    return chosen.forgets;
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

void invocation_set_visit(const char *destination, bool forgets)
{
    Phrase harmless = phrase_sanitized(destination);
    chosen.on_terminal = phrase("ssh -t %s", harmless.text);
    chosen.piped = phrase("ssh %s", harmless.text);
    chosen.is_visit = true;
    chosen.forgets = forgets;
}
