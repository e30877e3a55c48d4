// The full-screen mode. A key or a click becomes an action (input.h), the action goes to the open
// page (ui.h, page.h), which may call the model, and the screen is drawn anew (draw.h).
#pragma once

#include "options.h"

struct event_base;

// Whether standard input and output are a terminal that this mode can work on.
bool screen_is_usable(void);

// If it is not, and only for a $TERM that this machine does not know, says so on standard error.
void screen_explain_absence(void);

// Runs the loop until the player leaves, and returns the exit status. The caller owns both.
int screen_run(const Options *options, struct event_base *base);
