// The code of a private game, as far as it has been typed. Pure functions on a plain value, which
// is empty when zeroed.
#pragma once

enum { CODE_FIELD_LENGTH = 20 };

typedef struct {
    char text[CODE_FIELD_LENGTH + 1]; // capitals, digits and hyphens
} CodeField;

// Ignores a character that is in no code. A space stands for a hyphen.
void code_field_add(CodeField *field, int character);
void code_field_erase_last(CodeField *field);

// Takes the place of what was there. Of a whole command, only the word after "join" or "watch".
void code_field_paste(CodeField *field, const char *text);
