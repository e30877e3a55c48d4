// Joining or watching a private game by its code.
#pragma once

#include "screen/pages/state.h"

void code_page_open(Ui *ui);
void code_page_apply(Ui *ui, Action action);
