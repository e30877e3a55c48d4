// Turns keys and clicks into actions, and applies none. The caller owns the Input, zeroed at first.
#pragma once

#include "screen/ui.h"

// The click before, to tell the second half of a double click.
typedef struct {
    Action action;
    Point point;
    int64_t time_ms;
} Input;

// While the window is too small to show the board, no key types or plays a cell.
Action input_from_key(Input *input, const Ui *ui, int key);

// On 3x3, c is both a column and a command. Where that makes sense, it is the command if no row
// follows in time.
enum { INPUT_PAUSE_MS = 800 };
Action input_from_pause(const Ui *ui);

Action input_from_click(Input *input, const Ui *ui, Point point);
