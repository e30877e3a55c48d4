// A short text that is passed by value, so that wording needs neither buffers nor freeing.
// In `puts(words_score(game).text)` the text lives to the end of the statement, and no longer.
#pragma once

#include "text.h"

enum { PHRASE_SIZE = 1024 };

typedef struct {
    char text[PHRASE_SIZE];
} Phrase;

// Like printf. What does not fit is cut, at a character's boundary.
Phrase phrase(const char *format, ...) PRINTF_LIKE(1);

// Adds `text`, after `separator` unless either side is empty.
void phrase_add(Phrase *whole, const char *separator, const char *text);
#define phrase_add_format(whole, separator, ...) \
    phrase_add(whole, separator, phrase(__VA_ARGS__).text)

// A copy of a path or an argument that is safe to print.
Phrase phrase_sanitized(const char *text);

// The same as one word of a shell command.
Phrase phrase_quoted_for_shell(const char *word);
