// The `history` command's output: the unfinished games, the finished rounds and the score.
#pragma once

#include "model/unfinished.h"

// Returns the exit status.
int history_print(const Unfinished *unfinished, bool as_json);
