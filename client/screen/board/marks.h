// Paints an X or an O as large as its cell allows.
#pragma once

#include "geometry.h"
#include "theme.h"

typedef enum { SHAPE_CROSS = 'X', SHAPE_RING = 'O' } Shape;

void marks_paint(Rect cell, Shape shape, Style style);
