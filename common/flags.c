#include "flags.h"

#include "text.h"

#include <stdio.h>
#include <string.h>

enum { HELP_NAME_WIDTH = 26 };

static bool equals_start(const char *text, const char *start, size_t length)
{
    return strlen(text) == length && strncmp(text, start, length) == 0;
}

static const Flag *find_flag(const Flag *flags, const char *argument)
{
    if (strcmp(argument, "-h") == 0)
        argument = "--help";
    for (const Flag *flag = flags; flag->name; flag++)
        if (equals_start(flag->name, argument, strcspn(argument, "=")))
            return flag;
    return NULL;
}

static bool add_text(TextList *list, const char *text)
{
    if (list->count == TEXT_LIST_MAX)
        return false;
    list->items[list->count++] = text;
    return true;
}

static bool read_choice(const char *choices, const char *text, int *place)
{
    for (int tried = 1; *choices; tried++) {
        size_t length = strcspn(choices, "|");
        if (equals_start(text, choices, length)) {
            *place = tried;
            return true;
        }
        choices += length + (choices[length] == '|');
    }
    return false;
}

static bool read_value(const Flag *flag, const char *text, void *field)
{
    switch (flag->kind) {
    case FLAG_SWITCH:
        *(bool *)field = true;
        return text == NULL;
    case FLAG_TEXT:
        *(const char **)field = text;
        return true;
    case FLAG_LIST:
        return add_text(field, text);
    case FLAG_NUMBER:
        return text_to_number(text, flag->max, field) && *(uint64_t *)field >= flag->min;
    default:
        return read_choice(flag->value, text, field);
    }
}

bool flag_is_set(const Flag *flag, const void *options)
{
    const void *field = (const char *)options + flag->offset;
    switch (flag->kind) {
    case FLAG_SWITCH:
        return *(const bool *)field;
    case FLAG_TEXT:
        return *(const char *const *)field != NULL;
    case FLAG_LIST:
        return ((const TextList *)field)->count > 0;
    case FLAG_NUMBER:
        return *(const uint64_t *)field != 0;
    default:
        return *(const int *)field != 0;
    }
}

// Reads the flag at **argv, and steps onto its value if that is the next argument.
static FlagError read_flag(const Flag *flags, char ***argv, void *options)
{
    const Flag *flag = find_flag(flags, **argv);
    if (!flag)
        return (FlagError){FLAG_UNKNOWN, NULL, **argv};

    const char *equals = strchr(**argv, '=');
    const char *text = equals ? equals + 1 : NULL;
    if (!text && flag->kind != FLAG_SWITCH) {
        if (!(*argv)[1])
            return (FlagError){FLAG_NO_VALUE, flag, NULL};
        text = *++*argv;
    }
    if (read_value(flag, text, (char *)options + flag->offset))
        return (FlagError){FLAG_FINE, NULL, NULL};
    return (FlagError){flag->kind == FLAG_LIST ? FLAG_TOO_MANY : FLAG_BAD_VALUE, flag, text};
}

FlagError flags_parse(const Flag *flags, char **argv, void *options, TextList *words)
{
    FlagError first = {FLAG_FINE, NULL, NULL};
    words->count = 0;
    while (*argv && *++argv) {
        FlagError error = {FLAG_FINE, NULL, NULL};
        if (**argv == '-' && (*argv)[1]) // a lone one names standard input
            error = read_flag(flags, &argv, options);
        else if (!add_text(words, *argv))
            error = (FlagError){FLAG_TOO_MANY, NULL, *argv};
        if (first.fault == FLAG_FINE)
            first = error;
    }
    return first;
}

static void explain_bad_value(const Flag *flag, const char *text, char *message)
{
    if (flag->kind == FLAG_SWITCH)
        text_format(message, FLAG_MESSAGE_SIZE, _("%s takes no value"), flag->name);
    else if (flag->kind == FLAG_NUMBER)
        text_format(message, FLAG_MESSAGE_SIZE, _("%s takes a number from %llu to %llu, not '%s'"),
                    flag->name, (unsigned long long)flag->min, (unsigned long long)flag->max, text);
    else
        text_format(message, FLAG_MESSAGE_SIZE, _("%s takes %s, not '%s'"), flag->name, flag->value,
                    text);
}

void flags_explain(FlagError error, char message[static FLAG_MESSAGE_SIZE])
{
    switch (error.fault) {
    case FLAG_UNKNOWN:
        text_format(message, FLAG_MESSAGE_SIZE, _("unknown flag '%s'; --help lists the flags"),
                    error.text);
        break;
    case FLAG_NO_VALUE:
        text_format(message, FLAG_MESSAGE_SIZE, _("%s needs a value: %s"), error.flag->name,
                    error.flag->value);
        break;
    case FLAG_BAD_VALUE:
        explain_bad_value(error.flag, error.text, message);
        break;
    default:
        text_format(message, FLAG_MESSAGE_SIZE, _("too many arguments, from '%s' on"), error.text);
        break;
    }
}

void flags_print_entry(const char *name, const char *value, const char *help)
{
    char left[FLAG_MESSAGE_SIZE];
    text_format(left, sizeof left, "%s %s", name, value ? value : "");
    if (strlen(left) + 2 > HELP_NAME_WIDTH) {
        printf("  %s\n", left);
        left[0] = '\0';
    }
    printf("  %-*s%s\n", HELP_NAME_WIDTH, left, _(help));
}

void flags_print_help(const Flag *flags)
{
    for (const Flag *flag = flags; flag->name; flag++)
        flags_print_entry(flag->name, flag->value, flag->help);
}
