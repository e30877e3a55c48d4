// Fits the network's weights to samples, by stochastic gradient descent with Adam's step sizes.
// The caller owns the Fit, which starts zeroed and is too big for a stack.
#pragma once

#include "gradient.h"

typedef struct {
    Model model;
    Model slopes;
    Floats mean_slopes[ROW_COUNT];
    Floats mean_squares[ROW_COUNT];
    Random random;
} Fit;

// Means over the last tenth of a run.
typedef struct {
    double squared_error; // of the points
    double best_move_chance;
} FitQuality;

// Starts from small random weights.
void fit_init(Fit *fit, Random random);

// Goes on from the weights so far, and draws about `passes` times as many samples as there are.
FitQuality fit_run(Fit *fit, const PatternTable *patterns, const Samples *samples, int passes);

// Rounds the weights to the engine's fixed point.
void fit_weights(const Fit *fit, Row weights[ROW_COUNT]);
