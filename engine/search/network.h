// A small neural network that judges positions and moves. The caller owns the Network.
//
//   embedding  what one side's pattern at a cell means to either side: a look-up
//   features   of a cell: both sides' embeddings added, and cut off at zero. The board's are the
//              sum over its empty cells, so a move changes only a few terms
//   outlook    how the game stands, from the board's features and the counts of threats
//   worth      of the position, from the outlook
//   focus      which features make a cell urgent, given the outlook: those of attack or of defence
#pragma once

#include "weights.h"

enum {
    FEATURE_DIVISOR = 8, // brings the board's features near the size of the other inputs
    FOCUS_DIVISOR = 4,
    SCORE_PER_LOGIT = 200,   // so much more worth multiplies the odds of a win by e
    URGENCY_PER_LOGIT = 100, // so much more makes a move e times as likely to be the best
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
Row network_outlook(const Network *network, const Features *board, const Row threats[SIDE_COUNT],
                    int mover);

// For the mover.
int network_worth(const Network *network, const Features *board, const Row *outlook, int mover);

Features network_focus(const Network *network, const Row *outlook, int mover);

// A cell where neither side would make even a two has no features. So the empty parts of a board
// count for nothing, whatever its size.
static inline bool network_heeds(const PatternFacts facts[SIDE_COUNT])
{
    int x = facts_kind(facts[0]);
    int o = facts_kind(facts[1]);
    return (x > o ? x : o) >= FIRST_KIND_WITH_TWO;
}

static inline Features network_features(const Network *network,
                                        const PatternFacts facts[SIDE_COUNT])
{
    int mask = -(int)network_heeds(facts); // no branch: the embedding of KIND_DEAD is all zeros
    const Row *x = network->embeddings[facts_kind(facts[0]) & mask].of;
    const Row *o = network->embeddings[facts_kind(facts[1]) & mask].of;
    return (Features){{row_rectify(row_add(x[0], o[1])), row_rectify(row_add(o[0], x[1]))}};
}

static inline int network_urgency(Features cell, const Features *focus)
{
    int sum = products_sum(row_multiply(cell.of[0], focus->of[0]) +
                           row_multiply(cell.of[1], focus->of[1]));
    return sum / (WEIGHT_ONE * WEIGHT_ONE / URGENCY_PER_LOGIT);
}
