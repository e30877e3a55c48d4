// Prints what each of the model's events brings, and ends a command that has had its answer.
#pragma once

#include "line/line_state.h"

// A ModelListener, whose context is the LineMode.
void announce_event(void *context, ModelEvent event);
