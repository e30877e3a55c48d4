// A small neural network with a value head and a policy head. The caller owns the Network.
//
//   embedding       looked up for each side's pattern at a cell
//   features        of a cell: the ReLU of both sides' embeddings added. The board's are the sum
//                   over its empty cells, so a move updates them incrementally, as in NNUE
//   hidden layer    from the board's features and the counts of threats
//   value           of the position, from the hidden layer and the board's features
//   policy weights  from the hidden layer; a move's logit is their dot product with its features
#pragma once

#include "weights.h"

enum {
    FEATURE_DIVISOR = 8, // brings the board's features near the size of the other inputs
    POLICY_DIVISOR = 4,
    SCORE_PER_LOGIT = 200,    // the scale of the value
    PRIORITY_PER_LOGIT = 100, // the scale of the policy
};

// A row for each side.
typedef struct {
    Row of[SIDE_COUNT];
} Features;

typedef struct {
    Features embeddings[KIND_COUNT]; // for the pattern's owner, then for its opponent
    Row weights[ROW_COUNT];
} Network;

void network_init(Network *network, const PatternTable *patterns, const Row weights[ROW_COUNT]);

// A side's row of `threats` counts its cells with each Threat.
Row network_hidden_layer(const Network *network, const Features *board,
                         const Row threats[SIDE_COUNT], int mover);

// For the mover.
int network_value(const Network *network, const Features *board, const Row *hidden, int mover);

Features network_policy_weights(const Network *network, const Row *hidden, int mover);

// A cell where neither side would make even a two has no features. So the empty parts of a board
// count for nothing, whatever its size.
static inline bool network_has_features(const PatternInfo info[SIDE_COUNT])
{
    int x = pattern_info_kind(info[0]);
    int o = pattern_info_kind(info[1]);
    return (x > o ? x : o) >= FIRST_KIND_WITH_TWO;
}

static inline Features network_features(const Network *network, const PatternInfo info[SIDE_COUNT])
{
    int mask =
        -(int)network_has_features(info); // no branch: the embedding of KIND_DEAD is all zeros
    const Row *x = network->embeddings[pattern_info_kind(info[0]) & mask].of;
    const Row *o = network->embeddings[pattern_info_kind(info[1]) & mask].of;
    return (Features){{row_rectify(row_add(x[0], o[1])), row_rectify(row_add(o[0], x[1]))}};
}

static inline int network_policy(Features cell, const Features *policy_weights)
{
    int sum = products_sum(row_multiply(cell.of[0], policy_weights->of[0]) +
                           row_multiply(cell.of[1], policy_weights->of[1]));
    return sum / (WEIGHT_ONE * WEIGHT_ONE / PRIORITY_PER_LOGIT);
}
