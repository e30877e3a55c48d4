// Choosing what to play.
#pragma once

#include "state.h"

void start_page_apply(Ui *ui, Action action);
