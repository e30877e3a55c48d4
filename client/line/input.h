// Line mode's standard input: lines, pastes, and the terminal's modes.
#pragma once

#include "line/output.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Splits standard input into lines, reading only when told that input is there. A plain value; a
// zeroed one is at the start of input.

enum { READER_SIZE = 4096 };

typedef struct {
    char bytes[READER_SIZE]; // read, and not yet taken
    size_t count;
    char line[READER_SIZE];
    bool ended;
} Reader;

static inline bool reader_can_fill(const Reader *reader)
{
    return !reader->ended && reader->count < READER_SIZE;
}

void reader_fill(Reader *reader); // one read

// The line that starts at byte `at`, valid until the next call; NULL unless all of it is there.
const char *reader_peek(Reader *reader, size_t at);
const char *reader_remove(Reader *reader, size_t at);

// Pastes in line mode. Pasted text lands on the line as if typed, but only an Enter that the player
// presses sends it, and a paste that holds a line break is dropped whole. A Paste is a plain value,
// zeroed at first.

typedef struct {
    bool is_open; // the last line ended inside a paste
    int64_t last_line_ms;
    char line[READER_SIZE];
} Paste;

// Returns `line` without the marks, valid until the next call. For a line that is dropped it
// returns NULL, and says so once for each paste.
const char *paste_filter(Paste *paste, Output *output, const char *line);

// What line mode asks of a capable terminal: to mark pastes, and to show news in its title. Both
// are undone at the end, and while the program is stopped.
//
// It asks for no focus reports, because the terminal would echo them into the line being typed.

void tty_take(void);
void tty_give_back(void);
