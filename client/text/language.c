#include "text/language.h"

#include "paths.h"
#include "system.h"
#include "text.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#define DOMAIN "tictactoe"

enum { LOCALE_NAME_SIZE = 32 };

static const Language LANGUAGES[] = {{"en", "English"}, {"zh_CN", "中文"}};
static const Language *const ENGLISH = LANGUAGES;

static const Language *override; // NULL: the environment decides
static const Language *current = LANGUAGES;
static bool wants_ascii;
static bool only_ascii = true;
static bool keeps_names;

// Empty if no variable names one.
static const char *locale_asked_for(const char *category)
{
    const char *variables[] = {"LC_ALL", category, "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *name = getenv(variables[i]);
        if (name && *name)
            return name;
    }
    return "";
}

// Whether both, such as zh, zh_SG.UTF-8 or zh-Hans, start with the code of one language.
static bool is_in_language(const char *name, const char *code)
{
    size_t length = strcspn(name, "_-.@:");
    return length == strcspn(code, "_") && strncmp(name, code, length) == 0;
}

// Separated by colons, the best first.
static const char *names_asked_for(void)
{
    const char *locale = locale_asked_for("LC_MESSAGES");
    const char *names = getenv("LANGUAGE");
    bool is_plain_c = strcmp(locale, "C") == 0 || strcmp(locale, "POSIX") == 0;
    return names && *names && !is_plain_c ? names : locale;
}

// The first that there is, whatever the region: any Chinese gets the one catalogue.
static const Language *find_language(const char *name)
{
    for (; *name; name += strcspn(name, ":"), name += *name == ':')
        for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++)
            if (is_in_language(name, LANGUAGES[i].code))
                return &LANGUAGES[i];
    return ENGLISH;
}

static bool is_utf8(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

// Containers and SSH sessions often name a locale that is not installed, or none. A name still
// says what the terminal shows; where it does not, one who asks for a translation has UTF-8.
static void choose_character_set(bool translated)
{
    const char *name = locale_asked_for("LC_CTYPE");
    if (*name && setlocale(LC_CTYPE, ""))
        return;
    if (strcasestr(name, "UTF-8") || strcasestr(name, "utf8") || (translated && !strchr(name, '.')))
        setlocale(LC_CTYPE, SYSTEM_UTF8_LOCALE);
}

static void choose_messages(const char *code)
{
    // gettext ignores LANGUAGE in the C locales.
    const char *locale = setlocale(LC_MESSAGES, "");
    if (!locale || is_in_language(locale, "C"))
        setlocale(LC_MESSAGES, SYSTEM_UTF8_LOCALE);
    char catalogs[PATH_MAX];
    bool is_build_tree = path_beside_program(catalogs, "catalogues") && access(catalogs, F_OK) == 0;
    if (is_build_tree || path_beside_program(catalogs, LOCALE_DIR))
        bindtextdomain(DOMAIN, catalogs);
    if (setenv("LANGUAGE", code, true) == 0)
        textdomain(DOMAIN); // which also drops gettext's cache of translations
}

static void apply(void)
{
    const char *names = names_asked_for();
    current = override ? override : find_language(names);
    // A name without a catalogue stays, since it still tells the screen how wide lines may be.
    const char *name = override || current != ENGLISH ? current->code : names;
    char code[LOCALE_NAME_SIZE];
    text_format(code, sizeof code, "%.*s", (int)strcspn(name, ":"), name);
    if (!is_utf8()) // a running screen must not lose it
        choose_character_set(current != ENGLISH);
    if (override && override != ENGLISH && !is_utf8())
        setlocale(LC_CTYPE, SYSTEM_UTF8_LOCALE);
    only_ascii = wants_ascii || !is_utf8();
    choose_messages(only_ascii ? "C" : code);
}

void language_choose(bool ascii)
{
    wants_ascii = ascii;
    apply();
}

bool language_set(const char *code)
{
    for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++) {
        if (strcmp(LANGUAGES[i].code, code) == 0) {
            override = &LANGUAGES[i];
            apply();
            return true;
        }
    }
    return false;
}

const char *language_override(void)
{
    return override ? override->code : NULL;
}

bool language_is(const char *code)
{
    return strcmp(current->code, code) == 0;
}

const Language *language_next(void)
{
    return only_ascii ? NULL : &LANGUAGES[(size_t)(current - LANGUAGES + 1) % COUNT_OF(LANGUAGES)];
}

bool language_is_ascii(void)
{
    return only_ascii;
}

bool language_has_ascii_names(void)
{
    return only_ascii && !keeps_names;
}

void language_keep_names(void)
{
    keeps_names = true;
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
