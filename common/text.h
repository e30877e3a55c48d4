// UTF-8 text: formatting, numbers, and sanitizing what users type. The caller owns every
// buffer.
#pragma once

#include <libintl.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Only the client chooses a language, so the daemon gets these in English.
#define _(message) gettext(message)
#define N_(message) message

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

enum {
    TEXT_NOT_UTF8 = 0x110000,
    NAME_MAX_SIZE = 64, // of a player's name, in bytes, without the terminating NUL
};

// Like snprintf, but never cuts a character in two. They return false if the text did not fit.
bool text_format(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3);
bool text_append(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3);
bool text_vformat(char *buffer, size_t size, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));

// Accepts decimal digits and nothing else, up to `max`.
bool text_to_number(const char *text, uint64_t max, uint64_t *number);

// Returns the character at *text and steps past it. A stray byte is TEXT_NOT_UTF8.
uint32_t text_next(const char **text);

// Folds case and width: the lower-case ASCII that a capital or a full-width form stands for.
uint32_t text_fold(uint32_t character);

// Whether `text` is UTF-8 without anything that steers a terminal or reorders a line.
bool text_is_sanitized(const char *text);

// Makes it so, by turning each such character into '?'; with `ascii`, all beyond 7 bits too.
void text_sanitize(char *text, bool ascii);

// The check on players' names: sanitized, and no longer than NAME_MAX_SIZE.
bool text_is_valid_name(const char *name);
