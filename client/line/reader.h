// Splits standard input into lines, reading only when told that input is there. A plain value; a
// zeroed one is at the start of input.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { READER_SIZE = 4096 };

typedef struct {
    char bytes[READER_SIZE]; // read, and not yet looked at from `next` on
    size_t next;
    size_t count;
    char line[READER_SIZE];
    size_t length;
    bool ended;
} Reader;

// One read. Call it only after reader_next_line has returned NULL.
void reader_fill(Reader *reader);

// Valid until the next call. NULL if more must be read, or the input has ended.
const char *reader_next_line(Reader *reader);
