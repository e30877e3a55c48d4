// What a mark in an empty cell would make along one line. The caller owns the ShapeMemo.
//
// A window is a stretch of the winning length without an opposing mark. The names are those of
// five in a row, for every length: a five wins, a four lacks one mark, a three two, and so on.
// An open shape can grow in two ways that one move does not block, and a wide one in more.
#pragma once

#include "board.h"

typedef enum {
    SHAPE_DEAD, // no window holds the cell
    SHAPE_ONE,
    SHAPE_OPEN_ONE,
    SHAPE_TWO,
    SHAPE_OPEN_TWO,
    SHAPE_WIDE_TWO,
    SHAPE_THREE,
    SHAPE_OPEN_THREE,
    SHAPE_WIDE_THREE,
    SHAPE_FOUR,
    SHAPE_OPEN_FOUR,
    SHAPE_FIVE,
    SHAPE_COUNT,
} Shape;

// A side is 0 for X and 1 for O, so that it indexes arrays and `!side` is the opponent.
enum { SIDE_COUNT = 2 };

// A row, column or diagonal: X's marks in the low 32 bits, O's in the high 32. A place off the
// board holds both, so an edge blocks either side as an opposing mark would. The first place on the
// board is at least LINE_MARGIN.
typedef uint64_t Line;

enum {
    LINE_MARGIN = 4,
    LINE_SIDE_BITS = 32,
    MEMO_SPAN = 2 * LINE_MARGIN + 1, // the places that decide a shape, up to five in a row
    MEMO_UNKNOWN = UINT8_MAX,
    SHAPE_BITS = 4,
    SHAPE_MASK = (1 << SHAPE_BITS) - 1,
};

// A cache of shapes_compute, indexed by the marks within LINE_MARGIN of a place.
typedef struct {
    int in_a_row;
    uint8_t shapes[1 << (SIDE_COUNT * MEMO_SPAN)];
} ShapeMemo;

// Prepares a memo that is zeroed or was used before.
void shape_memo_prepare(ShapeMemo *memo, int in_a_row);

// X's shape at an empty place, with O's SHAPE_BITS above it.
unsigned shapes_compute(Line line, int place, int in_a_row);

// The other empty places of the windows that a mark at `place` leaves at most `lacking` short.
uint32_t shape_gaps(Line line, int place, int in_a_row, int side, int lacking);

static inline Line line_mark(int side, int place)
{
    return UINT64_C(1) << (side * LINE_SIDE_BITS + place);
}

static inline uint32_t line_empty_places(Line line)
{
    return ~(uint32_t)(line | line >> LINE_SIDE_BITS);
}

// As shapes_compute, but remembers the answers where the winning length allows it.
static inline unsigned shapes_look_up(ShapeMemo *memo, Line line, int place)
{
    if (memo->in_a_row > LINE_MARGIN + 1)
        return shapes_compute(line, place, memo->in_a_row);

    const uint64_t span = (1U << MEMO_SPAN) - 1;
    Line near = line >> (place - LINE_MARGIN);
    uint8_t *known = &memo->shapes[(near & span) | (near >> LINE_SIDE_BITS & span) << MEMO_SPAN];
    if (*known == MEMO_UNKNOWN)
        *known = (uint8_t)shapes_compute(line, place, memo->in_a_row);
    return *known;
}
