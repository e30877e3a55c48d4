// Turns the bytes of other people's files into UTF-8, through iconv.
#pragma once

#include "text.h"

bool encoding_is_utf8(const char *bytes, size_t size);

// The character set of a file that starts as UTF-16 or UTF-32 does, else NULL.
const char *encoding_of_wide_text(const char *bytes, size_t size);

// These return terminated text, which the caller frees, or NULL with the cause in errno.
char *encoding_convert(const char *bytes, size_t size, const char *charset, size_t *length);

// For text that may not be what `declared` says, which may be empty. Only memory can fail it.
char *encoding_guess(const char *text, const char *declared);

// The same for a name, which is also cut to size and made harmless.
void encoding_read_name(char name[static NAME_MAX_SIZE + 1], const char *text,
                        const char *declared);
