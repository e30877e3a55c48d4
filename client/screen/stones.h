// A large board: black and white stones where lines cross, on wood. A terminal that lacks the
// colours or the circles gets X and O instead. These are board.h's functions for such a board.
#pragma once

#include "screen/picture.h"

enum { STONES_SIDE_WIDTH = 3 }; // a stone on a piece of the board

void stones_draw(const Picture *picture, const BoardLayout *layout);
void stones_draw_side(const BoardLayout *layout, Point at, Mark side);
