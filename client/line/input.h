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
