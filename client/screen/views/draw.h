// Draws the whole screen from the interface's state and the model's view, and changes neither.
#pragma once

#include "screen/pages/state.h"

// Also fills `targets` with what can be clicked.
void draw(const Ui *ui, Rect area, Targets *targets);
