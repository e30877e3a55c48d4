// Choosing what to play: the start page, and the page for two players behind it.
#pragma once

#include "screen/pages/state.h"

// Begins with the command line's choices, and for the rest with those of last time.
void start_page_recall(Ui *ui, const Options *options);

void start_page_apply(Ui *ui, Action action);
