// What the page's board shows: the opening, the game with its hint, or a move under review.
#pragma once

#include "picture.h"
#include "state.h"

Picture page_picture(const Ui *ui);
