// Draws one stone. X is black and O white; without paint, X is solid and O hollow.
#pragma once

#include "game/snapshot.h"
#include "screen/geometry.h"

// In rows.
typedef enum { STONE_SMALL = 1, STONE_MEDIUM, STONE_LARGE } StoneSize;

typedef struct {
    Mark mark;
    StoneSize size;
    bool painted; // it lies on wood
    bool is_last;
    bool wins;
    int number; // shown on it, unless 0
} Stone;

void stone_draw(const Stone *stone, Point centre);
