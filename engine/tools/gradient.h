// The network of network.h in floating point, with backpropagation. The caller owns the Model,
// which is too big for a stack.
#pragma once

#include "samples.h"

// A pair of rows: the mover's and the opponent's, or an owner's and its opponent's.
typedef float Pair[ROLE_COUNT * LANES];

// The embeddings are sums of rows, as in a Network.
typedef struct {
    _Alignas(CACHE_LINE) float rows[ROW_COUNT][LANES];
    _Alignas(CACHE_LINE) Pair kinds[KIND_COUNT];
    Pair segments[SEGMENT_CLASSES * ROLE_COUNT]; // these two by SampleTerm.embedding
    Pair shapes[SHAPE_PAIRS];
} Model;

// The two heads share the features, and the value is the harder to learn.
static const float POLICY_LOSS_WEIGHT = 0.2F;

// The forward pass's output for a sample.
typedef struct {
    float points;
    float best_move_chance; // 0 if the sample has no best move
} Prediction;

// Works out the embeddings from the rows.
void model_embed(Model *model, const PatternTable *patterns);

// Adds the gradient of the sample's loss to `gradients`. The loss is the cross-entropy of the value
// against the points, plus that of the policy against the best move.
Prediction gradient_add(const Model *model, const Sample *sample, Model *gradients);

// Moves the gradients of the embeddings into the rows that they are sums of.
void gradient_gather(Model *gradients, const PatternTable *patterns);
