#include "ssh/ssh_env.h"

#include "text.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_IDLE_SECONDS "1800"

enum { VALUE_SIZE = 128, SSH_PORT = 22 };

static const char SPACES[] = " \t";

static const char *const KEPT_VARIABLES[] = {"TERM",   "COLORTERM", "NO_COLOR",    "LANG",
                                             "LC_ALL", "LC_CTYPE",  "LC_MESSAGES", "LANGUAGE"};

static const char *variable_or(const char *name, const char *otherwise)
{
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

// Takes "ADDRESS PORT" from the front of `words`.
static TcpEnd parse_tcp_end(char **words)
{
    const char *address = strsep(words, " ");
    const char *port = strsep(words, " ");
    uint64_t number = 0;
    TcpEnd end = {.port = SSH_PORT};
    text_format(end.address, sizeof end.address, "%s", address ? address : "");
    if (port && text_to_number(port, UINT16_MAX, &number))
        end.port = (uint16_t)number;
    return end;
}

SshEnv ssh_env_read(void)
{
    SshEnv found = {
        .daemon = phrase("%s", variable_or("TICTACTOE_ADDRESS", SYSTEM_SOCKET_PATH)),
        .idle_seconds = phrase("%s", variable_or("TICTACTOE_VISIT_IDLE", DEFAULT_IDLE_SECONDS)),
    };
    Phrase connection = phrase("%s", variable_or("SSH_CONNECTION", ""));
    char *words = connection.text;
    found.visitor = parse_tcp_end(&words);
    found.server = parse_tcp_end(&words);

    const char *server = *found.server.address ? found.server.address : "localhost";
    Phrase host = found.server.port == SSH_PORT ? phrase("%s", server)
                                                : phrase("%s -p %d", server, found.server.port);
    const struct passwd *account = getpwuid(getuid());
    found.destination = phrase("%s@%s", account ? account->pw_name : "play",
                               variable_or("TICTACTOE_VISIT_HOST", host.text));
    return found;
}

static bool is_plain_name(const char *value)
{
    static const char ALLOWED[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                  "0123456789_-+.:@";
    size_t length = strspn(value, ALLOWED);
    return !value[length] && length < VALUE_SIZE && !strstr(value, "..");
}

bool ssh_env_clear(void)
{
    char values[COUNT_OF(KEPT_VARIABLES)][VALUE_SIZE];
    for (size_t i = 0; i < COUNT_OF(KEPT_VARIABLES); i++) {
        const char *value = variable_or(KEPT_VARIABLES[i], "");
        text_format(values[i], VALUE_SIZE, "%s", is_plain_name(value) ? value : "");
    }
    // Many SSH clients name no locale, and hardly one lacks UTF-8.
    bool cleared = clearenv() == 0 && setenv("LANG", "C.UTF-8", true) == 0;
    for (size_t i = 0; cleared && i < COUNT_OF(KEPT_VARIABLES); i++)
        cleared = !*values[i] || setenv(KEPT_VARIABLES[i], values[i], true) == 0;
    return cleared;
}

static bool is_escape(const char *at, char quote)
{
    if (*at != '\\' || !at[1])
        return false;
    return !quote || (quote == '"' && (at[1] == '"' || at[1] == '\\'));
}

// Advances both pointers past the word. False if it leaves a quote open.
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
