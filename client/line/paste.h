// Pastes in line mode. Pasted text lands on the line as if typed, but only an Enter that the player
// presses sends it, and a paste that holds a line break is dropped whole. A Paste is a plain value,
// zeroed at first.
#pragma once

#include "line/output.h"
#include "line/reader.h"

#include <stdint.h>

typedef struct {
    bool is_open; // the last line ended inside a paste
    int64_t last_line_ms;
    char line[READER_SIZE];
} Paste;

// Returns `line` without the marks, valid until the next call. For a line that is dropped it
// returns NULL, and says so once for each paste.
const char *paste_filter(Paste *paste, Output *output, const char *line);
