// A small board: crosses and rings in boxes.
#pragma once

#include "screen/board/board_layout.h"
#include "screen/board/picture.h"

void boxes_draw(const Picture *picture, const BoardLayout *layout);
