// Turns keys and clicks into actions, and applies none. The caller owns the Input, zeroed at first.
#pragma once

#include "state.h"

// The click before, to tell the second half of a double click.
typedef struct {
    Action action;
    Point point;
    int64_t time_ms;
} Input;

Action input_from_key(Input *input, const Ui *ui, int key);
Action input_from_click(Input *input, const Targets *targets, Point point);
