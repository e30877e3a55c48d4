// Where exactly a side's marks lie around an empty cell, along one line. A Shape says only what
// they make; for five in a row the network looks at this too. The caller owns the SegmentTable.
//
// An arm runs up to four places from the cell, and stops before an opposing mark or the edge. Its
// number is a 1 bit followed by a bit for each place, nearest first, that says whether the side has
// a mark there. A segment is a cell's two arms.
#pragma once

#include "shape.h"

enum {
    SEGMENT_IN_A_ROW = 5,
    ARM_REACH = SEGMENT_IN_A_ROW - 1,
    ARM_LIMIT = 2 << ARM_REACH, // arms are numbered from 1
    SEGMENT_COUNT = ARM_LIMIT * ARM_LIMIT,
    SEGMENT_CLASSES = ARM_LIMIT * (ARM_LIMIT - 1) / 2, // a segment and its mirror image are of one
    NO_SEGMENT_CLASS = -1,
};

// X's segment in the low half and O's in the high, so that one addition joins both sides' arms.
typedef uint32_t Segments;

// By both sides' marks in the four places below a cell, and in the four above it.
typedef struct {
    Segments below[1 << (SIDE_COUNT * ARM_REACH)];
    Segments above[1 << (SIDE_COUNT * ARM_REACH)];
} SegmentTable;

void segment_table_fill(SegmentTable *table);

// NO_SEGMENT_CLASS if the segment has no mark, or no room for a five.
int segment_class(int segment);

static inline unsigned arm_marks(Line line, int first_place)
{
    const unsigned mask = (1U << ARM_REACH) - 1;
    Line near = line >> first_place;
    return ((unsigned)near & mask) | ((unsigned)(near >> LINE_SIDE_BITS) & mask) << ARM_REACH;
}

static inline Segments segments_at(const SegmentTable *table, Line line, int place)
{
    return table->below[arm_marks(line, place - ARM_REACH)] +
           table->above[arm_marks(line, place + 1)];
}

static inline unsigned segment_of(Segments segments, int side)
{
    return side == 0 ? segments & UINT16_MAX : segments >> 16;
}
