// Chooses the language and the character set, once, for the whole program.
#pragma once

#include <stdbool.h>

// Follows the locale variables. With `ascii`, or in a locale that is not UTF-8, it is English.
void language_choose(bool ascii);

// Whether only 7-bit text may be printed.
bool language_is_ascii(void);

// The same for players' names. JSON escapes them, so there the locale must not change them.
bool language_has_ascii_names(void);
void language_spare_names(void);

// The columns that `text` takes in a terminal.
int language_width(const char *text);
