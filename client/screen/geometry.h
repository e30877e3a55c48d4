// Places on the screen, in columns and rows from the top left.
#pragma once

#include "numbers.h"

#include <stdbool.h>

typedef struct {
    int x;
    int y;
} Point;

typedef struct {
    int x;
    int y;
    int width;
    int height;
} Rect;

static inline int smaller(int a, int b)
{
    return a < b ? a : b;
}

static inline int larger(int a, int b)
{
    return a > b ? a : b;
}

// One step along a ring of `count` places.
static inline int cycle(int place, int step, int count)
{
    return (place + step + count) % count;
}

// Hands out up to `wanted` of what is spare.
static inline int allot(int *spare, int wanted)
{
    int taken = clamp(wanted, 0, *spare);
    *spare -= taken;
    return taken;
}

static inline bool rect_contains(Rect rect, Point point)
{
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

static inline Rect rect_row(Rect rect, int row)
{
    return (Rect){rect.x, rect.y + row, rect.width, 1};
}

// What is left under its first `rows` rows.
static inline Rect rect_below(Rect rect, int rows)
{
    return (Rect){rect.x, rect.y + rows, rect.width, rect.height - rows};
}

static inline Rect rect_indented(Rect rect, int columns)
{
    return (Rect){rect.x + columns, rect.y, rect.width - columns, rect.height};
}

static inline Rect rect_inset(Rect rect, int columns, int rows)
{
    return (Rect){rect.x + columns, rect.y + rows, rect.width - 2 * columns,
                  rect.height - 2 * rows};
}

// The middle of `outer`: as much of the given size as fits.
static inline Rect rect_centred(Rect outer, int width, int height)
{
    width = smaller(width, outer.width);
    height = smaller(height, outer.height);
    return (Rect){outer.x + (outer.width - width) / 2, outer.y + (outer.height - height) / 2, width,
                  height};
}
