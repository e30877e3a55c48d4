// The text between the brackets of an SGF property, which may be in any character set that keeps
// ASCII. Each function takes a pointer to the byte after the opening bracket.
#pragma once

#include <stddef.h>

#define SGF_SPACES " \t\r\n\v\f"
#define SGF_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

// The closing bracket, or the end of the text if there is none.
const char *sgf_value_end(const char *value);

// Copies as much as fits, without escapes and with a space for any white space.
void sgf_value_copy(const char *value, char *buffer, size_t size);

// The same in lower case and without white space.
void sgf_value_copy_word(const char *value, char *buffer, size_t size);
