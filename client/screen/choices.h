// The levels and boards that the start page steps through, by 1 or -1.
#pragma once

#include "options.h"
#include "phrase.h"

void choices_step_level(Setup *setup, int step);

// The board of `given`, the command line's, is always among them, and alone has its opening.
void choices_step_board(Setup *setup, const Setup *given, int step);

Phrase choices_board_name(Rules rules);
