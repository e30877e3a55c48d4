// What the page's board shows: the opening, the game with its hint, or a move under review.
#pragma once

#include "screen/board/picture.h"
#include "screen/pages/state.h"

Picture page_picture(const Ui *ui);
