#include "ssh/ssh_env.h"

#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_IDLE_SECONDS "1800"
#define SSH_PORT "22"

enum { VALUE_SIZE = 128 };

static const char *const KEPT[] = {"TERM",   "COLORTERM", "NO_COLOR",    "LANG",
                                   "LC_ALL", "LC_CTYPE",  "LC_MESSAGES", "LANGUAGE"};

static const char *variable_or(const char *name, const char *otherwise)
{
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

SshEnv ssh_env_read(void)
{
    SshEnv found = {
        .daemon = phrase("%s", variable_or("TICTACTOE_ADDRESS", SYSTEM_SOCKET_PATH)),
        .idle_seconds = phrase("%s", variable_or("TICTACTOE_VISIT_IDLE", DEFAULT_IDLE_SECONDS)),
    };
    char server[PEER_TEXT_SIZE] = "localhost";
    char port[sizeof "65535"] = SSH_PORT;
    if (sscanf(variable_or("SSH_CONNECTION", ""), "%63s %*s %63s %5s", found.peer, server, port) <
        1)
        *found.peer = '\0';
    Phrase host =
        strcmp(port, SSH_PORT) == 0 ? phrase("%s", server) : phrase("%s -p %s", server, port);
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
    char values[COUNT_OF(KEPT)][VALUE_SIZE];
    for (size_t i = 0; i < COUNT_OF(KEPT); i++) {
        const char *value = variable_or(KEPT[i], "");
        text_format(values[i], VALUE_SIZE, "%s", is_plain_name(value) ? value : "");
    }
    // Many SSH clients name no locale, and hardly one lacks UTF-8.
    bool cleared = clearenv() == 0 && setenv("LANG", "C.UTF-8", true) == 0;
    for (size_t i = 0; cleared && i < COUNT_OF(KEPT); i++)
        cleared = !*values[i] || setenv(KEPT[i], values[i], true) == 0;
    return cleared;
}
