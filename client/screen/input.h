// Turns keys and clicks into actions, and applies none. The caller owns the Input, zeroed at first.
//
// A lower-case letter begins a cell's name. A command is a capital, and each has one meaning on all
// pages. Where no cell can be typed, or a capital is no command, case makes no difference. The
// exception is q, which quits; on a board with a column q it needs Enter.
//
// A terminal sends the same H for Shift and for Caps Lock, so the H of "H8" runs its command at
// once. The digit shows that a cell was meant.
#pragma once

#include "screen/ui.h"

// The click before, to tell the second half of a double click, or else the key before.
typedef struct {
    int column;       // the letter of a command that could also begin a cell's name, or 0
    const Page *page; // on which that was typed
    Action action;
    Point point;
    int64_t time_ms;
} Input;

// The column's letter to type before `key`, or 0.
int input_column_meant(const Input *input, const Ui *ui, int key);

// While the window is too small to show the board, no key types or plays a cell.
Action input_from_key(Input *input, const Ui *ui, int key);

Action input_from_click(Input *input, const Ui *ui, Point point);
