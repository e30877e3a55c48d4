// Fits the network's weights to samples with the AdamW optimizer. The caller owns the Fit, which
// starts zeroed and is too big for a stack.
#pragma once

#include "gradient.h"

typedef struct {
    Model model;
    Model gradients;
    float first_moments[ROW_COUNT][LANES];
    float second_moments[ROW_COUNT][LANES];
    Random random;
} Fit;

// Means over samples, each taken before the fit learnt from it.
typedef struct {
    double squared_error; // of the points
    double best_move_chance;
} FitQuality;

// Starts from small random weights.
void fit_init(Fit *fit, Random random);

// Continues from the current weights, with one pass over `samples`, which it shuffles. They are
// `chunk`, from 0, of the `chunks` over which the learning rate falls to zero.
FitQuality fit_run(Fit *fit, const PatternTable *patterns, Samples *samples, int chunk, int chunks);

// Rounds the weights to the engine's fixed point.
void fit_weights(const Fit *fit, Row weights[ROW_COUNT]);
