// Puzzles in line mode, as text or JSON.
#pragma once

#include "line/output.h"

// For each MODEL_PRACTICE.
void practice_print(Output *output, const Practice *practice);

Phrase practice_prompt(const Practice *practice);
void practice_print_help(Output *output, const Practice *practice);

// Takes any line but help and quit.
void practice_run(Output *output, Model *model, Typed typed);

// Prints the puzzle that is posed; docs/review.md gives the keys. Returns the exit status.
int practice_print_json(const Practice *practice);
