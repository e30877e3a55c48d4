// The frame of a page without a board: a heading above, and the buttons in a row below.
#pragma once

#include "screen/pages/state.h"

// Returns the room between them.
Rect sheet_view(const Ui *ui, Rect room, const char *heading, Targets *targets);

// In the middle of that room.
void sheet_view_message(Rect room, const char *text);
