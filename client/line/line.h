// Line mode: prints what happens and reads what the player types, from a terminal or a pipe.
#pragma once

#include "options.h"

struct event_base;

// Runs the caller's loop until the player leaves, and returns the exit status.
int line_run(const Options *options, struct event_base *base);
