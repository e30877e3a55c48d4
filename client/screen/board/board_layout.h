#pragma once

#include "screen/board.h"

enum { ROW_LABEL_WIDTH = 3 };
