// The player's own games: the unfinished ones alone, or with the finished rounds after them.
#pragma once

#include "screen/pages/state.h"

// PAGE_CONTINUE or PAGE_HISTORY.
void history_page_open(Ui *ui, Page page);
void history_page_apply(Ui *ui, Action action);

// The unfinished games have been listed anew.
void history_page_follow(Ui *ui);
