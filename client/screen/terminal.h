// The terminal's full-screen state: entering it, reading keys and clicks, following resizes and
// job control, and putting everything back. Curses only draws; decoder.h reads. There is one
// terminal, which terminal_close frees.
#pragma once

#include "screen/geometry.h"

#include <event2/event.h>
#include <stdbool.h>

// The terminfo type to use: $TERM or, where this machine does not know that, the nearest type that
// it does. NULL if there is none, or the terminal cannot move its cursor by ANSI sequences. The
// caller does not free it.
const char *terminal_type(void);

// Whether $TERM names a type that this machine does not know.
bool terminal_type_is_unknown(void);

typedef struct Terminal Terminal;

typedef struct {
    void (*key)(void *context, int key); // as in decoder.h
    void (*click)(void *context, Point point);
    void (*pasted)(void *context, const char *start); // again whenever more of it has come
    void (*measured)(void *context, int width);       // answers terminal_measure
    void (*wiped)(void *context); // the screen must be drawn anew, maybe at a new size
    void (*ended)(void *context, bool hung_up); // otherwise by Ctrl-C or a signal
} TerminalHandlers;

// Returns NULL, with the terminal untouched, on failure.
Terminal *terminal_open(struct event_base *base, const TerminalHandlers *handlers, void *context);
void terminal_close(Terminal *terminal); // on the way out: it leaves SIGHUP blocked

// Asks how many columns `text` really takes, before anything is drawn. No answer may ever come.
void terminal_measure(Terminal *terminal, const char *text);

// The part of the screen to draw on.
Rect terminal_area(void);
