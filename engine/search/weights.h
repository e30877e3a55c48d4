// The network's weights: one array of rows, and where each layer lies in it. `./run tune` writes
// weights.c. Constants only.
#pragma once

#include "pattern.h"
#include "row.h"

// Relative to the side to move.
typedef enum { ROLE_MOVER, ROLE_OPPONENT, ROLE_COUNT } Role;

enum {
    WEIGHT_ONE = 128, // all of the network's numbers are fixed-point, and this is 1
    WEIGHT_LIMIT = 999,

    THREATS_WEIGHED = THREAT_FIVE - 1, // a five is played or blocked without an evaluation
    THREATS_COUNTED = 3,               // the count of cells with one threat is capped at this
    RECENT_MOVES = 2,
    RECENT_REACH = 4,
};

// The first row of each part. "A pair" is a row for each side: in the first three parts for the
// pattern's owner and its opponent, and in the others for the mover and the opponent.
enum {
    // A pattern's embedding is the sum of three pairs: by its best two shapes, its third and its
    // last.
    ROWS_BEST_TWO = 0,
    ROWS_THIRD = ROWS_BEST_TWO + SHAPE_COUNT * (SHAPE_COUNT + 1) / 2 * SIDE_COUNT,
    ROWS_FOURTH = ROWS_THIRD + SHAPE_COUNT * SIDE_COUNT,

    // The hidden layer: a pair of weights on the board's features for each lane, a bias, and a row
    // for each side, threat and number of cells that hold it.
    ROWS_HIDDEN = ROWS_FOURTH + SHAPE_COUNT * SIDE_COUNT,
    ROW_HIDDEN_BIAS = ROWS_HIDDEN + LANES * ROLE_COUNT,
    ROWS_THREATS = ROW_HIDDEN_BIAS + 1,

    // The value head: weights on the hidden layer, and a pair on the board's features.
    ROW_VALUE = ROWS_THREATS + ROLE_COUNT * THREATS_WEIGHED * (THREATS_COUNTED + 1),
    ROWS_LINEAR_VALUE = ROW_VALUE + 1,

    // The policy head: a pair of biases, and for each lane a pair of weights on the hidden layer.
    ROWS_POLICY_BIAS = ROWS_LINEAR_VALUE + ROLE_COUNT,
    ROWS_POLICY = ROWS_POLICY_BIAS + ROLE_COUNT,

    // The priority of a cell in line with the last move, or the one before. The lane is the shape
    // that the side which played there has along that line.
    ROWS_FOLLOW_UP = ROWS_POLICY + LANES * ROLE_COUNT,

    ROW_COUNT = ROWS_FOLLOW_UP + RECENT_MOVES,
};

_Static_assert((int)SHAPE_COUNT < LANES && (int)THREAT_COUNT <= LANES, "a row has a lane for each");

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

// For `count` cells with a threat that is weighed.
static inline int weights_threat_row(int role, int threat, int count)
{
    int counted = count < THREATS_COUNTED ? count : THREATS_COUNTED;
    return ROWS_THREATS + (role * THREATS_WEIGHED + threat - 1) * (THREATS_COUNTED + 1) + counted;
}
