// A small board: crosses and rings in boxes.
#pragma once

#include "board_layout.h"
#include "picture.h"

void boxes_draw(const Picture *picture, const BoardLayout *layout);
