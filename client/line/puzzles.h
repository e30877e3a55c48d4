// Puzzles in line mode.
#pragma once

#include "line/output.h"

void puzzles_print(Output *output, Client *client); // for each STUDY_PUZZLE
Phrase puzzles_prompt(const Puzzles *puzzles);
