#include "text/phrase.h"

#include "text/language.h"

#include <string.h>

Phrase phrase(const char *format, ...)
{
    Phrase result;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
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
