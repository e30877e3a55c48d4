// The network of network.h in floating point, run backwards: how each weight should change for the
// network to come closer to a sample. The caller owns the Model, which is too big for a stack.
#pragma once

#include "samples.h"

// Vector arithmetic goes lane by lane, so every processor gets the same result.
typedef float Floats
    __attribute__((vector_size(LANES * sizeof(float)), aligned(LANES * sizeof(float))));

typedef struct {
    Floats rows[ROW_COUNT];
    Floats embeddings[KIND_COUNT][SIDE_COUNT]; // sums of rows, as in a Network
} Model;

// The two losses share the features, and the worth is the harder to learn.
static const float URGENCY_SHARE = 0.2F;

// What the network said of a sample, before it learnt from it.
typedef struct {
    float points;
    float best_move_chance; // 0 if the sample has no best move
} Prediction;

// Works out the embeddings from the rows.
void model_embed(Model *model, const PatternTable *patterns);

// Adds to `slopes` the gradient of the sample's loss: the cross-entropy of the worth against the
// points, and that of the urgencies against the best move.
Prediction gradient_add(const Model *model, const Sample *sample, const SampleCell *cells,
                        Model *slopes);

// Moves the slopes of the embeddings into the rows that they are sums of.
void gradient_gather(Model *slopes, const PatternTable *patterns);
