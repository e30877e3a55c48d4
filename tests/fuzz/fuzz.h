// What the fuzzers share. An Input borrows its bytes from libFuzzer.
#pragma once

#include "require.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Each fuzzer defines this; libFuzzer calls it with one input after another.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Input;

// Removes and returns the first byte, or 0 if there is none.
uint8_t input_take_byte(Input *input);

// Removes and returns what comes before the next "||". Unlike a length, a separator stays true
// when libFuzzer inserts or erases bytes.
Input input_take_part(Input *input);

// A terminated copy, which the caller frees.
char *input_copy_text(Input input);
