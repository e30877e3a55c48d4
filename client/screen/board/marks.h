// Paints an X or an O as large as its cell allows.
#pragma once

#include "screen/canvas/theme.h"
#include "screen/geometry.h"

typedef enum { SHAPE_CROSS = 'X', SHAPE_RING = 'O' } Shape;

void marks_paint(Rect cell, Shape shape, Style style);
