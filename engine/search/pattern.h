// What a mark in an empty cell would make in all four directions together.
// The caller owns the PatternTable, which is only read once it is filled.
#pragma once

#include "shape.h"

// One side's shapes at a cell, SHAPE_BITS for each direction.
typedef uint16_t Pattern;

// Weakest first.
typedef enum {
    THREAT_NONE,
    THREAT_DOUBLE_TWO, // two lines that are each one mark from an open three or a four
    THREAT_THREE,      // an open three
    THREAT_THREE_PLUS, // and a line that is one mark from another threat
    THREAT_DOUBLE_THREE,
    THREAT_FOUR,
    THREAT_FOUR_PLUS,
    THREAT_FOUR_THREE,
    THREAT_OPEN_FOUR, // or two fours: either way two cells win next
    THREAT_FIVE,
    THREAT_COUNT,
} Threat;

// The mover is the side to move, and the waiter is the other. A shape is worth more to the mover.
typedef enum { ROLE_MOVER, ROLE_WAITER, ROLE_COUNT } Role;

typedef struct {
    int16_t worth[ROLE_COUNT];   // to the side that has the pattern
    int16_t urgency[ROLE_COUNT]; // of playing in the cell
    uint8_t threat;
} PatternFacts;

// What a pattern's four shapes add up to.
typedef struct {
    int16_t best_two[SHAPE_COUNT][SHAPE_COUNT]; // by a cell's best shape, then its second best
    int16_t others[SHAPE_COUNT];                // for each of its other two
} PatternWeights;

// The facts of every possible Pattern, so that the search judges a cell with one look-up.
typedef struct {
    PatternFacts facts[1 << (DIRECTION_COUNT * SHAPE_BITS)];
} PatternTable;

void pattern_table_fill(PatternTable *table, const PatternWeights worth[ROLE_COUNT],
                        const PatternWeights urgency[ROLE_COUNT]);

static inline Shape pattern_shape(Pattern pattern, int direction)
{
    return (Shape)(pattern >> (direction * SHAPE_BITS) & SHAPE_MASK);
}

static inline Pattern pattern_with(Pattern pattern, int direction, unsigned shape)
{
    int shift = direction * SHAPE_BITS;
    return (Pattern)((pattern & ~((unsigned)SHAPE_MASK << shift)) | shape << shift);
}
