// Answers what a player asks about the game, in sentences for a screen reader. It keeps nothing.
#pragma once

#include "game/typing.h"
#include "line/output.h"

// Returns false if `typed` is no such question.
bool questions_answer(Output *output, const Snapshot *game, Typed typed);
