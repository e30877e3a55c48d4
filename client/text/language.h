// The language and the character set of the whole process.
#pragma once

#include <stdbool.h>

#define LANGUAGE_CODES "en|zh_CN"

typedef struct {
    const char *code; // as --language takes it
    const char *name; // in the language itself
} Language;

// Call once at start-up. It follows the locale variables, unless language_set was called. With
// `ascii` the language is always English; so it is by default in a locale that is not UTF-8.
void language_choose(bool ascii);

// Overrides the environment, at any time; text that was translated earlier stays as it is. A
// language that needs UTF-8 gets it. False, and nothing changes, if the code is unknown.
bool language_set(const char *code);

// The code last given to language_set, or NULL.
const char *language_override(void);

bool language_is(const char *code); // at present

// The language to offer as an alternative to the present one. NULL while the output is ASCII,
// which curses cannot leave once it has started.
const Language *language_next(void);

// Whether only 7-bit text may be printed.
bool language_is_ascii(void);

// The same for players' names. JSON escapes them, so there the locale must not change them.
bool language_has_ascii_names(void);
void language_keep_names(void);

// The columns that `text` takes in a terminal.
int language_width(const char *text);
