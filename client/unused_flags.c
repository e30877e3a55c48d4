#include "unused_flags.h"

#include "text/invocation.h"

#include <string.h>

// A flag that is not here applies to every command.
static const struct {
    const char *flag;
    const char *commands;
} USES[] = {
    {"--first", "play host together"},        {"--level", "play review"},
    {"--board", "play host together review"}, {"--in-a-row", "play host together review"},
    {"--exact", "play host together review"}, {"--opening", "play host together"},
    {"--seed", "play host together review"},  {"--clock", "host together"},
    {"--private", "host together"},           {"--game", "review"},
    {"--json", "status list history review"}, {"--name", "play host together join review"},
};

static bool names_flag(const char *argument, const char *flag)
{
    size_t length = strcspn(argument, "=");
    return length == strlen(flag) && strncmp(argument, flag, length) == 0;
}

static bool is_followed_by_value(const Flag *flags, const char *argument)
{
    for (const Flag *flag = flags; flag->name; flag++)
        if (strcmp(argument, flag->name) == 0)
            return flag->kind != FLAG_SWITCH;
    return false;
}

static bool is_given(const Flag *flags, char **argv, const char *flag)
{
    for (argv += *argv != NULL; *argv; argv += 1 + is_followed_by_value(flags, *argv))
        if (names_flag(*argv, flag))
            return true;
    return false;
}

static bool is_among(const char *word, const char *words)
{
    return strstr(phrase(" %s ", words).text, phrase(" %s ", word).text) != NULL;
}

Phrase unused_flags_warning(const Flag *flags, char **argv, const char *command)
{
    Phrase warning = {""};
    for (size_t i = 0; i < COUNT_OF(USES); i++) {
        const char *flag = USES[i].flag;
        bool is_remembered = !invocation_allows(ALLOW_ANY_COMMAND) && strcmp(flag, "--name") == 0;
        if (is_remembered || is_among(command, USES[i].commands) || !is_given(flags, argv, flag))
            continue;
        Phrase line = strcmp(command, "play") == 0
                          ? phrase(_("%s has no effect against the computer."), flag)
                          : phrase(_("%s has no effect with '%s'."), flag, command);
        phrase_add(&warning, "\n", line.text);
    }
    return warning;
}
