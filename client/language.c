#include "language.h"

#include "program.h"
#include "text.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define DOMAIN "tictactoe"

static bool only_ascii = true;

static const char *locale_asked_for(const char *category)
{
    const char *variables[] = {"LC_ALL", category, "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *name = getenv(variables[i]);
        if (name && *name)
            return name;
    }
    return "C";
}

// Containers and SSH sessions often name a locale that is not installed. Its name still says what
// the terminal shows and the player reads, so another locale stands in for it.
static void choose_character_set(void)
{
    const char *name = locale_asked_for("LC_CTYPE");
    if (!setlocale(LC_CTYPE, "") && (strcasestr(name, ".UTF-8") || strcasestr(name, ".utf8")))
        setlocale(LC_CTYPE, "C.UTF-8");
}

static void choose_messages(void)
{
    // Newer C libraries do not translate in C.UTF-8, so it is the last resort.
    if (!setlocale(LC_MESSAGES, "") &&
        (setlocale(LC_MESSAGES, "en_US.UTF-8") || setlocale(LC_MESSAGES, "C.UTF-8"))) {
        const char *preferred = getenv("LANGUAGE");
        if (!preferred || !*preferred)
            setenv("LANGUAGE", locale_asked_for("LC_MESSAGES"), true);
    }
    char catalogs[PATH_MAX];
    if (program_neighbour(catalogs, "../share/locale"))
        bindtextdomain(DOMAIN, catalogs);
    textdomain(DOMAIN);
}

void language_choose(bool ascii)
{
    choose_character_set();
    only_ascii = ascii || strcmp(nl_langinfo(CODESET), "UTF-8") != 0;
    if (!only_ascii)
        choose_messages();
}

bool language_is_ascii(void)
{
    return only_ascii;
}

int language_width(const char *text)
{
    int width = 0;
    while (*text) {
        int columns = wcwidth((wchar_t)text_next(&text));
        width += columns < 0 ? 1 : columns;
    }
    return width;
}
