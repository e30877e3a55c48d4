// The terminal's full-screen state: entering it, reading keys and clicks, following resizes and
// job control, and putting everything back. There is one terminal, which terminal_close frees.
#pragma once

#include "geometry.h"

#include <event2/event.h>
#include <stdbool.h>

typedef struct Terminal Terminal;

typedef struct {
    void (*key)(void *context, int key); // an ASCII character or one of curses' KEY_ codes
    void (*click)(void *context, Point point);
    void (*resized)(void *context);
    void (*ended)(void *context); // by Ctrl-C, SIGTERM or a hang-up
} TerminalHandlers;

// Whether input and output are a terminal that can move its cursor.
bool terminal_is_capable(void);

// Returns NULL, with the terminal untouched, on failure.
Terminal *terminal_open(struct event_base *base, const TerminalHandlers *handlers, void *context);
void terminal_close(Terminal *terminal);

// The part of the screen to draw on.
Rect terminal_area(void);
