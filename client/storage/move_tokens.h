// Cuts moves as text, in UTF-8, into tokens. Case and full-width forms make no difference, and a
// line may be wrapped inside a move. A token is a plain value that points into the text.
#pragma once

#include "storage/record_builder.h"

typedef enum {
    TOKEN_END,
    TOKEN_CELL,   // h8
    TOKEN_NUMBER, // 12.
    TOKEN_RESULT, // 1-0
    TOKEN_COLOUR, // white, as chosen in an opening swap
    TOKEN_DASHES, // --
    TOKEN_PASS,
    TOKEN_TAG, // [Black "ada"]
    TOKEN_NONSENSE,
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    const char *end;
    int breaks; // of lines, since the token before
    Spot spot;  // of a cell
    int number; // of a move; of a result, the winning seat as a Mark, or NO_RESULT
} Token;

enum { NO_RESULT = -1 };

// The first at or after `text`.
Token token_read(const char *text);
