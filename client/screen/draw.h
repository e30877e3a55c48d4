// Draws the whole screen anew: the title, the page, the status line, the keys and any dialog.
#pragma once

#include "screen/ui.h"

// Also replaces the Ui's targets.
void draw(Ui *ui, Rect screen);
