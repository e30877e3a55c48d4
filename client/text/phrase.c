#include "text/phrase.h"

#include "text/language.h"

#include <stdio.h>
#include <string.h>

static bool is_han(const char *character)
{
    return (unsigned char)*character >= 0xE4 && (unsigned char)*character <= 0xE9; // U+4000 on
}

// A Chinese format sets a %s apart with spaces, for the sake of "X" or "h8". A Chinese word takes
// none. Only the format's own spaces go, since those in a name or a path belong to it.
static void close_up_chinese(char *text, const char *format)
{
    for (char *space = text; (space = strchr(space, ' ')); space++) {
        if (space - text < 3 || !is_han(space - 3) || !is_han(space + 1))
            continue;
        char before[sizeof "中 %"];
        char after[sizeof "s 中"];
        snprintf(before, sizeof before, "%.3s %%", space - 3);
        snprintf(after, sizeof after, "s %.3s", space + 1);
        if (strstr(format, before) || strstr(format, after))
            memmove(space, space + 1, strlen(space));
    }
}

Phrase phrase(const char *format, ...)
{
    Phrase result;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    close_up_chinese(result.text, format);
    return result;
}

void phrase_add(Phrase *whole, const char *separator, const char *text)
{
    static const char FULL_STOP[] = "。"; // it brings its own space
    size_t length = strlen(whole->text);
    bool has_space = *separator == ' ' && length >= strlen(FULL_STOP) &&
                     strcmp(whole->text + length - strlen(FULL_STOP), FULL_STOP) == 0;
    text_append(whole->text, sizeof whole->text, "%s%s",
                length > 0 && *text && !has_space ? separator : "", text);
}

Phrase phrase_sanitized(const char *text)
{
    Phrase result = phrase("%s", text);
    text_sanitize(result.text, language_is_ascii());
    return result;
}

Phrase phrase_quoted_for_shell(const char *word)
{
    static const char SAFE[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                               "0123456789_-./:";
    if (!word[strspn(word, SAFE)])
        return phrase("%s", word);
    Phrase quoted = {"'"};
    for (; *word; word++)
        phrase_add(&quoted, "", *word == '\'' ? "'\\''" : (char[]){*word, '\0'});
    phrase_add(&quoted, "", "'");
    return phrase_sanitized(quoted.text);
}
