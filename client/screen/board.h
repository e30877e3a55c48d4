// Draws a board. A small one has marks in boxes, and a large one stones where its lines cross:
// black and white on wood, or X and O where the terminal lacks the colours or the circles.
#pragma once

#include "screen/picture.h"
#include "screen/theme.h"
#include "text/phrase.h"

// Draws the grid and its coordinates.
void board_draw(const Picture *picture, const BoardLayout *board);

bool board_is_wooden(const BoardLayout *layout);

// Draws a side as this board shows it: by its stone or its letter. Returns the
// columns used, which are board_side_width's.
int board_draw_side(const BoardLayout *board, Point at, Mark side);
int board_side_width(const BoardLayout *board);

// For text about a side. Black and white stones have no colour to lend.
Style board_side_style(const BoardLayout *board, Mark side);

// What the markers on this board mean, for the help.
Phrase board_legend(const BoardLayout *board);
