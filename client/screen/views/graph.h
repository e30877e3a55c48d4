// The chances over a reviewed round, from left to right: X's lead above the axis, O's below. The
// axis shows the mistakes, and the move under discussion.
#pragma once

#include "game/review.h"
#include "screen/pages/action.h"

enum { GRAPH_ROWS = 5, GRAPH_MIN_ROWS = 3 };

// `room` has an odd number of rows. A click on a move goes to it.
void graph_draw(const Review *review, int shown_ply, Rect room, Targets *targets);
