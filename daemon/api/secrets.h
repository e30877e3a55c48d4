// Unpredictable values: tokens, seeds, and the codes of private games. The caller owns every
// buffer. For the loop's thread only.
#pragma once

#include "game.h"

// From the system's random source; at most 256 bytes.
Refusal secrets_fill(void *bytes, size_t size);

// A code looks like K7MQ4-XW2RC. There are 3.5 trillion.
Refusal secrets_make_code(char code[static CODE_LENGTH + 1]);

// Normalizes a typed code. False if it has the wrong length.
bool secrets_read_code(const char *typed, char code[static CODE_LENGTH + 1]);
