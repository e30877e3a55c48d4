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

// Patterns with the same shapes, in whichever directions, are of one kind. Kinds are numbered by
// their best shape first, so those of the `n` weakest shapes come before all others.
#define KINDS_OF_SHAPES(n) ((n) * ((n) + 1) * ((n) + 2) * ((n) + 3) / 24)
enum {
    KIND_DEAD = 0,
    FIRST_KIND_WITH_TWO = KINDS_OF_SHAPES(SHAPE_TWO),
    KIND_COUNT = KINDS_OF_SHAPES(SHAPE_COUNT),
    KIND_BITS = 12,
};

// A pattern's kind, with its Threat above it. A taken cell counts as 0: dead, and no threat.
typedef uint16_t PatternInfo;

// The PatternInfo of every possible Pattern, so that a cell takes one look-up.
typedef struct {
    PatternInfo info[1 << (DIRECTION_COUNT * SHAPE_BITS)];
    PatternInfo renju_info[1 << (DIRECTION_COUNT * SHAPE_BITS)]; // Black's; see fouls.h
    Pattern sorted[KIND_COUNT]; // the pattern of each kind that has its best shapes first
} PatternTable;

void pattern_table_fill(PatternTable *table);

static inline int pattern_info_kind(PatternInfo info)
{
    return info & ((1 << KIND_BITS) - 1);
}

static inline Threat pattern_info_threat(PatternInfo info)
{
    return (Threat)(info >> KIND_BITS);
}

// To the network, a cell that may be a foul is dead.
static inline bool pattern_info_is_suspect(PatternInfo info)
{
    return pattern_info_kind(info) == KIND_DEAD && pattern_info_threat(info) != THREAT_NONE;
}

static inline Shape pattern_shape(Pattern pattern, int direction)
{
    return (Shape)(pattern >> (direction * SHAPE_BITS) & SHAPE_MASK);
}

static inline Pattern pattern_with(Pattern pattern, int direction, unsigned shape)
{
    int shift = direction * SHAPE_BITS;
    return (Pattern)((pattern & ~((unsigned)SHAPE_MASK << shift)) | shape << shift);
}
