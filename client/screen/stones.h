// A large board: stones where lines cross, on wood if the terminal has the colours. X is black and
// O white; without wood, X is solid and O hollow. These are board.h's functions for such a board.
#pragma once

#include "screen/picture.h"
#include "text/phrase.h"

void stones_draw(const Picture *picture, const BoardLayout *layout);
void stones_draw_side(const BoardLayout *layout, Point at, Mark side);
int stones_side_width(void);
Phrase stones_legend(void);
