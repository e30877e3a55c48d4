#include "ssh/command_line.h"

#include "text.h"

#include <string.h>

static const char SPACES[] = " \t";

static bool is_escape(const char *at, char quote)
{
    if (*at != '\\' || !at[1])
        return false;
    return !quote || (quote == '"' && (at[1] == '"' || at[1] == '\\'));
}

// Steps both past the word. False if it leaves a quote open.
static bool copy_word(const char **from, char **to)
{
    char quote = '\0';
    const char *at = *from;
    for (; *at && (quote || !strchr(SPACES, *at)); at++) {
        if (is_escape(at, quote))
            *(*to)++ = *++at;
        else if (*at == quote)
            quote = '\0';
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        else
            *(*to)++ = *at;
    }
    *(*to)++ = '\0';
    *from = at;
    return !quote;
}

const char *command_line_split(CommandLine *line, const char *sent)
{
    *line = (CommandLine){.argv = {"tictactoe"}};
    if (strlen(sent) > COMMAND_LINE_MAX_SIZE)
        return N_("the command is too long");
    char *to = line->text; // no word is longer than what it was made of
    for (int count = 1; *(sent += strspn(sent, SPACES)); count++) {
        if (count > COMMAND_LINE_MAX_WORDS)
            return N_("the command is too long");
        line->argv[count] = to;
        if (!copy_word(&sent, &to))
            return N_("the command has a quote that is not closed");
    }
    return NULL;
}
