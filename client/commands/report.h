// `list`, `status` and `remove`, as text or as JSON. docs/operating.md names the keys.
#pragma once

#include "options.h"

struct event_base;

// Returns the exit status.
int report_run(const Options *options, struct event_base *base);
