// Buttons and dialogs, which every view draws alike.
#pragma once

#include "screen/canvas.h"
#include "screen/pages/menu.h"

void widgets_button(const Ui *ui, const Button *button, Rect room, Targets *targets);

// Side by side, in the middle of the first row of `room`.
void widgets_button_row(const Ui *ui, const Menu *menu, Rect room, Targets *targets);

// Draws an empty dialog with its buttons, and returns the room for up to `rows` of text.
Rect widgets_dialog(const Ui *ui, Rect area, int width, int rows, Targets *targets);
