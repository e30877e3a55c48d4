// What the start pages step through: levels, boards, clocks, and whether a game is private.
#pragma once

#include "game/snapshot.h"
#include "screen/pages/action.h"
#include "text/phrase.h"

// `choice` is a button for which menu_is_choice holds, with a step of 1 or -1. The board and the
// clock of `given` are always among the values, and that board alone has its opening.
void choices_step(Setup *setup, const Setup *given, Action choice);

// The value that `setup` has for that button.
Phrase choices_name(const Setup *setup, ActionKind choice);
