// A large board: stones where lines cross, on wood if the terminal has the colours. All that is
// said of a cell stays on its stone, and the columns between stones are the cursor's.
#pragma once

#include "screen/board/board_layout.h"
#include "screen/board/picture.h"

// A board that is about to be `faded` must do without colours and reverse video.
void crossings_draw(const Picture *picture, const BoardLayout *layout, bool faded);
