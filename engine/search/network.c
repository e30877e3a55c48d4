#include "network.h"

#include <string.h>

// With WEIGHT_LIMIT, this keeps every dot product within 32 bits.
enum { LANE_LIMIT = 4095 };

static int clamp(int value, int lowest, int highest)
{
    return value < lowest ? lowest : value > highest ? highest : value;
}

void network_init(Network *network, const PatternTable *patterns, const Row weights[ROW_COUNT])
{
    memcpy(network->weights, weights, sizeof network->weights);
    memset(network->embeddings, 0, sizeof network->embeddings);
    for (int kind = KIND_DEAD + 1; kind < KIND_COUNT; kind++) {
        int rows[EMBEDDING_PARTS];
        weights_embedding_rows(patterns->sorted[kind], rows);
        Row *embedding = network->embeddings[kind].of;
        for (int part = 0; part < EMBEDDING_PARTS; part++)
            for (int side = 0; side < SIDE_COUNT; side++)
                embedding[side] = row_add(embedding[side], weights[rows[part] + side]);
    }
}

static int dot_features(const Row pair[ROLE_COUNT], const Features *board, int mover)
{
    return products_sum(row_multiply(pair[ROLE_MOVER], board->of[mover]) +
                        row_multiply(pair[ROLE_OPPONENT], board->of[!mover]));
}

Row network_hidden_layer(const Network *network, const Features *board,
                         const Row threats[SIDE_COUNT], int mover)
{
    const Row *weights = network->weights;
    Row hidden = weights[ROW_HIDDEN_BIAS];
    for (int role = 0; role < ROLE_COUNT; role++) {
        for (int threat = THREAT_NONE + 1; threat < THREAT_FIVE; threat++) {
            int count = threats[mover ^ role].lanes[threat];
            hidden = row_add(hidden, weights[weights_threat_row(role, threat, count)]);
        }
    }
    int sums[LANES];
    for (int lane = 0; lane < LANES; lane++)
        sums[lane] = dot_features(&weights[ROWS_HIDDEN + lane * ROLE_COUNT], board, mover);
    for (int lane = 0; lane < LANES; lane++) {
        int sum = hidden.lanes[lane] + sums[lane] / (WEIGHT_ONE * FEATURE_DIVISOR);
        hidden.lanes[lane] = (int16_t)clamp(sum, 0, LANE_LIMIT);
    }
    return hidden;
}

int network_value(const Network *network, const Features *board, const Row *hidden, int mover)
{
    const Row *weights = network->weights;
    int64_t sum = products_sum(row_multiply(weights[ROW_VALUE], *hidden)) +
                  dot_features(&weights[ROWS_LINEAR_VALUE], board, mover) / FEATURE_DIVISOR;
    return (int)(sum * SCORE_PER_LOGIT / (WEIGHT_ONE * WEIGHT_ONE));
}

Features network_policy_weights(const Network *network, const Row *hidden, int mover)
{
    const Row *weights = network->weights;
    Features policy_weights;
    for (int role = 0; role < ROLE_COUNT; role++) {
        int sums[LANES];
        for (int lane = 0; lane < LANES; lane++)
            sums[lane] = products_sum(
                row_multiply(weights[ROWS_POLICY + lane * ROLE_COUNT + role], *hidden));
        for (int lane = 0; lane < LANES; lane++) {
            int sum = weights[ROWS_POLICY_BIAS + role].lanes[lane] +
                      sums[lane] / (WEIGHT_ONE * POLICY_DIVISOR);
            policy_weights.of[mover ^ role].lanes[lane] =
                (int16_t)clamp(sum, -LANE_LIMIT, LANE_LIMIT);
        }
    }
    return policy_weights;
}
