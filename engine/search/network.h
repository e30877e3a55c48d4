// A small neural network with a value head and a policy head. This is its weights, laid out for
// speed; inference.h runs it. The caller owns the Network.
//
//   cell input      the sum of the embeddings of both sides' patterns and segments at an empty cell
//   cell features   the ReLU of that
//   line input      the features of a line's cells, plus the embeddings of their shapes along it
//   line features   the ReLU of that, which shows where strong cells can work together
//   hidden layer    from the sum of all cell features, that of all line features, and the counts
//                   of threats
//   value           of the position, from the hidden layer and those two sums
//   policy weights  from the hidden layer; a move's logit is their dot product with the features of
//                   its cell and its four lines
//
// A move changes few inputs, so they are updated incrementally, as in NNUE.
#pragma once

#include "weights.h"

enum {
    // The inputs of the two dense layers are scaled down, which makes their weights finer.
    POOL_BITS = 4,
    POOL_DIVISOR = 1 << POOL_BITS,
    POLICY_BITS = 3,
    POLICY_DIVISOR = 1 << POLICY_BITS,

    SCORE_PER_LOGIT = 200,    // the scale of the value
    PRIORITY_PER_LOGIT = 100, // the scale of the policy
};

// A row for each side, in one cache line.
typedef struct {
    Row of[SIDE_COUNT];
} Features;

enum { SHAPE_PAIRS = 1 << (SIDE_COUNT * SHAPE_BITS), SUM_LANES = LANES / 2 };

// The matrices have a row for each two inputs and SUM_LANES outputs, with the two weights of an
// output side by side. That is the order in which sums_add_products takes them.
typedef struct {
    Features kinds[KIND_COUNT];       // for the pattern's owner, then for its opponent
    Features segments[SEGMENT_COUNT]; // likewise
    Features shapes[SHAPE_PAIRS];     // for X and O, by both shapes as shapes_compute packs them
    Row hidden_matrix[POOLED_SIZE / 2 * (HIDDEN_SIZE / SUM_LANES)];
    Row policy_matrix[HIDDEN_SIZE / 2 * (POOLED_SIZE / SUM_LANES)];
    Row weights[ROW_COUNT];
} Network;

void network_init(Network *network, const PatternTable *patterns, const Row weights[ROW_COUNT]);

// Patterns count only in a cell where one side would make at least a two, and shapes only along
// such a line. So the empty parts of a board count for nothing, whatever its size.
static inline bool network_uses_patterns(const PatternInfo info[SIDE_COUNT])
{
    int x = pattern_info_kind(info[0]);
    int o = pattern_info_kind(info[1]);
    return (x > o ? x : o) >= FIRST_KIND_WITH_TWO;
}

static inline bool network_uses_shapes(unsigned shapes)
{
    return (shapes & SHAPE_MASK) >= SHAPE_TWO || shapes >> SHAPE_BITS >= SHAPE_TWO;
}
