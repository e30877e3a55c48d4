// What a mark in an empty cell would make along one line. The caller owns the ShapeMemo.
//
// A window is a stretch of the winning length without an opposing mark. The names are those of
// five in a row, for every length: a five wins, a four lacks one mark, a three two, and so on.
// Under the exact rule it must also have no own mark on a flank, the place just past either end.
// An open shape can grow in two ways that one move does not block, a wide one in more, and a free
// one in all that five in a row allows.
#pragma once

#include "board.h"

typedef enum {
    SHAPE_DEAD, // no window holds the cell
    SHAPE_ONE,
    SHAPE_OPEN_ONE,
    SHAPE_WIDE_ONE,
    SHAPE_FREE_ONE,
    SHAPE_TWO,
    SHAPE_OPEN_TWO,
    SHAPE_WIDE_TWO,
    SHAPE_FREE_TWO,
    SHAPE_THREE,
    SHAPE_OPEN_THREE,
    SHAPE_WIDE_THREE,
    SHAPE_FOUR,
    SHAPE_OPEN_FOUR,
    SHAPE_FIVE,
    SHAPE_COUNT,
    SHAPE_FOUL = SHAPE_COUNT, // Black's overline, or two fours on the one line, under renju
} Shape;

// How many marks a shape lacks.
enum { FOUR_LACKS = 1, THREE_LACKS = 2 };

// A side is 0 for X and 1 for O, so that it indexes arrays and `!side` is the opponent.
enum { SIDE_COUNT = 2 };

// A row, column or diagonal: X's marks in the low 32 bits, O's in the high 32. A place off the
// board holds both, so an edge blocks either side as an opposing mark would. The first place on the
// board is at least LINE_MARGIN.
typedef uint64_t Line;

enum {
    NARROW_REACH = 4, // of five in a row
    WIDE_REACH = 5,   // of exact five and renju
    LINE_MARGIN = WIDE_REACH,
    LINE_SIDE_BITS = 32,
    MEMO_UNKNOWN = UINT8_MAX,
    SHAPE_BITS = 4,
    SHAPE_MASK = (1 << SHAPE_BITS) - 1,
};

// A cache of shapes_compute, indexed by the marks within reach of a place.
typedef struct {
    int reach; // how far off a mark can change a shape
    Rules rules;
    uint8_t shapes[1 << (SIDE_COUNT * (2 * WIDE_REACH + 1))];
} ShapeMemo;

// Prepares a memo that is zeroed or was used before.
void shape_memo_prepare(ShapeMemo *memo, Rules rules);

// The shape that `side` would make at an empty place.
Shape shape_compute(Line line, int place, const Rules *rules, int side);

// X's shape, with O's SHAPE_BITS above it.
unsigned shapes_compute(Line line, int place, const Rules *rules);

// The other empty places of the windows that a mark at `place` leaves at most `lacking` short.
uint32_t shape_gaps(Line line, int place, const Rules *rules, int side, int lacking);

// One side's Shape, of the two that shapes_compute gives.
static inline Shape shapes_of(unsigned shapes, int side)
{
    return (Shape)(shapes >> (side * SHAPE_BITS) & SHAPE_MASK);
}

static inline bool shape_is_open_three(Shape shape)
{
    return shape == SHAPE_OPEN_THREE || shape == SHAPE_WIDE_THREE;
}

static inline Line line_mark(int side, int place)
{
    return UINT64_C(1) << (side * LINE_SIDE_BITS + place);
}

static inline uint32_t line_empty_places(Line line)
{
    return ~(uint32_t)(line | line >> LINE_SIDE_BITS);
}

static inline uint8_t *shape_memo_slot(ShapeMemo *memo, Line line, int place, int reach)
{
    const int span = 2 * reach + 1;
    const uint64_t mask = (1U << span) - 1;
    Line near = line >> (place - reach);
    return &memo->shapes[(near & mask) | (near >> LINE_SIDE_BITS & mask) << span];
}

// As shapes_compute, but remembers the answers where the reach allows it. `reach` is the memo's:
// a caller that passes it as a constant saves the tests.
static inline unsigned shapes_look_up(ShapeMemo *memo, Line line, int place, int reach)
{
    uint8_t *known;
    if (reach <= NARROW_REACH)
        known = shape_memo_slot(memo, line, place, NARROW_REACH);
    else if (reach == WIDE_REACH)
        known = shape_memo_slot(memo, line, place, WIDE_REACH);
    else
        return shapes_compute(line, place, &memo->rules);
    if (*known == MEMO_UNKNOWN)
        *known = (uint8_t)shapes_compute(line, place, &memo->rules);
    return *known;
}
