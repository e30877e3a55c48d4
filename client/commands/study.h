// `review`, `analyze` and `practice` with --json. docs/review.md gives the keys.
#pragma once

#include "options.h"

struct event_base;

int study_print_json(const Options *options, struct event_base *base); // returns the exit status
