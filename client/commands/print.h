// The commands that ask the daemon, print its answer and end.
#pragma once

#include "options.h"

struct event_base;

int print_run(const Options *options, struct event_base *base); // returns the exit status
