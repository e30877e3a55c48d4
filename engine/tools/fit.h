// Fits the network's weights to samples with the AdamW optimizer. The caller owns the Fit, which
// starts zeroed and is too big for a stack.
#pragma once

#include "gradient.h"

typedef struct {
    Model model;
    Model gradients;
    Floats first_moments[ROW_COUNT];
    Floats second_moments[ROW_COUNT];
    Random random;
} Fit;

// Means over the last tenth of a run.
typedef struct {
    double squared_error; // of the points
    double best_move_chance;
} FitQuality;

// Starts from small random weights.
void fit_init(Fit *fit, Random random);

// Continues from the current weights, with random batches that add up to `epochs` epochs.
FitQuality fit_run(Fit *fit, const PatternTable *patterns, const Samples *samples, int epochs);

// Rounds the weights to the engine's fixed point.
void fit_weights(const Fit *fit, Row weights[ROW_COUNT]);
