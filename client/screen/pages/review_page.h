// Stepping through a finished round.
#pragma once

#include "screen/pages/state.h"

void review_page_open(Ui *ui);
void review_page_apply(Ui *ui, Action action);

// One more position has been judged.
void review_page_follow(Ui *ui);
