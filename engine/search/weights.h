// The network's weights: one array of rows, and where each layer lies in it. `./run tune` writes
// weights.c. Constants only.
#pragma once

#include "pattern.h"
#include "row.h"
#include "segment.h"

// Relative to the side to move.
typedef enum { ROLE_MOVER, ROLE_OPPONENT, ROLE_COUNT } Role;

enum {
    WEIGHT_BITS = 7,
    WEIGHT_ONE = 1 << WEIGHT_BITS, // all of the network's numbers are fixed-point, and this is 1
    WEIGHT_LIMIT = 999,

    // The sum of the cells' features for each role, then that of the lines'.
    POOLED_ROWS = 2 * ROLE_COUNT,
    POOLED_SIZE = POOLED_ROWS * LANES,
    HIDDEN_ROWS = 2,
    HIDDEN_SIZE = HIDDEN_ROWS * LANES,

    THREATS_WEIGHED = THREAT_FIVE - 1, // a five is played or blocked without an evaluation
    THREATS_COUNTED = 3,               // the count of cells with one threat is capped at this
    RECENT_MOVES = 2,
    RECENT_REACH = 4,
};

// The first row of each part. An embedding is a pair of rows: one for the side whose pattern,
// segment or shape it is, and one for its opponent.
enum {
    // A pattern's embedding is the sum of three: by its best two shapes, its third and its last.
    ROWS_BEST_TWO = 0,
    ROWS_THIRD = ROWS_BEST_TWO + SHAPE_COUNT * (SHAPE_COUNT + 1) / 2 * SIDE_COUNT,
    ROWS_FOURTH = ROWS_THIRD + SHAPE_COUNT * SIDE_COUNT,
    ROWS_SEGMENTS = ROWS_FOURTH + SHAPE_COUNT * SIDE_COUNT,

    // A line's input: an embedding for each shape, and a bias. The bias is never positive, so an
    // empty line has no features.
    ROWS_SHAPES = ROWS_SEGMENTS + SEGMENT_CLASSES * SIDE_COUNT,
    ROW_LINE_BIAS = ROWS_SHAPES + SHAPE_COUNT * SIDE_COUNT,

    // The hidden layer: weights for each pooled feature, a bias, and a term for each role, threat
    // and number of cells that hold it.
    ROWS_HIDDEN = ROW_LINE_BIAS + 1,
    ROWS_HIDDEN_BIAS = ROWS_HIDDEN + POOLED_SIZE * HIDDEN_ROWS,
    ROWS_THREATS = ROWS_HIDDEN_BIAS + HIDDEN_ROWS,

    // The value head: weights on the hidden layer, and on the pooled features.
    ROWS_VALUE = ROWS_THREATS + ROLE_COUNT * THREATS_WEIGHED * (THREATS_COUNTED + 1) * HIDDEN_ROWS,
    ROWS_LINEAR_VALUE = ROWS_VALUE + HIDDEN_ROWS,

    // The policy head: a bias, and weights for each lane of the hidden layer.
    ROWS_POLICY_BIAS = ROWS_LINEAR_VALUE + POOLED_ROWS,
    ROWS_POLICY = ROWS_POLICY_BIAS + POOLED_ROWS,

    // The priority of a cell in line with the last move, or the one before. The lane is the shape
    // that the side which played there has along that line.
    ROWS_FOLLOW_UP = ROWS_POLICY + HIDDEN_SIZE * POOLED_ROWS,

    ROW_COUNT = ROWS_FOLLOW_UP + RECENT_MOVES,
};

_Static_assert((int)SHAPE_COUNT <= LANES, "a row has a lane for each shape");

extern const Row WEIGHTS[ROW_COUNT];

enum { EMBEDDING_PARTS = 3 };

// The first rows of the pairs that add up to a pattern's embedding.
static inline void weights_embedding_rows(Pattern sorted, int rows[EMBEDDING_PARTS])
{
    int best = (int)pattern_shape(sorted, 0);
    rows[0] = ROWS_BEST_TWO + (best * (best + 1) / 2 + (int)pattern_shape(sorted, 1)) * SIDE_COUNT;
    rows[1] = ROWS_THIRD + (int)pattern_shape(sorted, 2) * SIDE_COUNT;
    rows[2] = ROWS_FOURTH + (int)pattern_shape(sorted, 3) * SIDE_COUNT;
}

// For a segment that has a class.
static inline int weights_segment_row(int segment)
{
    return ROWS_SEGMENTS + segment_class(segment) * SIDE_COUNT;
}

static inline int weights_shape_row(Shape shape)
{
    return ROWS_SHAPES + (int)shape * SIDE_COUNT;
}

// The first row for `count` cells with a threat that is weighed.
static inline int weights_threat_row(int role, int threat, int count)
{
    int counted = count < THREATS_COUNTED ? count : THREATS_COUNTED;
    int index = (role * THREATS_WEIGHED + threat - 1) * (THREATS_COUNTED + 1) + counted;
    return ROWS_THREATS + index * HIDDEN_ROWS;
}
