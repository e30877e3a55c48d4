#include "network.h"

#include <string.h>

// Adds a pair of rows, with its first row going to `owner`.
static void add_pair(Features *features, const Row *pair, int owner)
{
    for (int side = 0; side < SIDE_COUNT; side++)
        features->of[side ^ owner] = row_add(features->of[side ^ owner], pair[side]);
}

static void embed(Network *network, const PatternTable *patterns, const Row *weights)
{
    for (int kind = KIND_DEAD + 1; kind < KIND_COUNT; kind++) {
        int rows[EMBEDDING_PARTS];
        weights_embedding_rows(patterns->sorted[kind], rows);
        for (int part = 0; part < EMBEDDING_PARTS; part++)
            add_pair(&network->kinds[kind], &weights[rows[part]], 0);
    }
    for (int segment = 0; segment < SEGMENT_COUNT; segment++)
        if (segment_class(segment) != NO_SEGMENT_CLASS)
            add_pair(&network->segments[segment], &weights[weights_segment_row(segment)], 0);
    for (unsigned shapes = 0; shapes < SHAPE_PAIRS; shapes++)
        for (int side = 0; side < SIDE_COUNT && network_uses_shapes(shapes); side++) {
            Shape shape = shapes_of(shapes, side);
            int row = weights_shape_row(shape == SHAPE_FOUL ? SHAPE_DEAD : shape);
            add_pair(&network->shapes[shapes], &weights[row], side);
        }
}

// `rows` hold all the weights of the first input, then all of the second, and so on.
static void interleave(Row *matrix, const Row *rows, int inputs, int outputs)
{
    for (int input = 0; input < inputs; input++) {
        for (int output = 0; output < outputs; output++) {
            int from = input * outputs + output;
            int to = (input / 2 * outputs + output) * 2 + input % 2;
            matrix[to / LANES].lanes[to % LANES] = rows[from / LANES].lanes[from % LANES];
        }
    }
}

void network_init(Network *network, const PatternTable *patterns, const Row weights[ROW_COUNT])
{
    memset(network, 0, sizeof *network);
    memcpy(network->weights, weights, sizeof network->weights);
    embed(network, patterns, weights);
    interleave(network->hidden_matrix, &weights[ROWS_HIDDEN], POOLED_SIZE, HIDDEN_SIZE);
    interleave(network->policy_matrix, &weights[ROWS_POLICY], HIDDEN_SIZE, POOLED_SIZE);
}
