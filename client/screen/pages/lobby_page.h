// The daemon's games, to join or to watch. It asks only for the rows that are shown.
#pragma once

#include "screen/pages/state.h"

void lobby_page_open(Ui *ui);
void lobby_page_apply(Ui *ui, Action action);

void lobby_page_refresh(Ui *ui);
void lobby_page_follow(Ui *ui); // the rows have come
