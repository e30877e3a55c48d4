// Buttons, which every view draws alike.
#pragma once

#include "canvas.h"
#include "menu.h"

void widgets_button(const Ui *ui, const Button *button, Rect room, Targets *targets);

// Side by side, in the middle of the first row of `room`.
void widgets_button_row(const Ui *ui, const Menu *menu, Rect room, Targets *targets);
