// Learns the weights from nothing, in generations: the engine plays itself, the weights are fitted
// to the latest games, and the next generation plays with them. A Training owns its memory.
#pragma once

#include "fit.h"

typedef struct Training Training;

typedef struct {
    int games;
    int nodes;  // for each move
    int window; // how many of the latest games are learnt from, this generation's included
    int epochs; // over their positions
} Generation;

Training *training_new(uint64_t seed); // NULL when out of memory
void training_free(Training *training);

// Returns false when out of memory or threads. The result depends only on the seed and the
// generations.
bool training_run_generation(Training *training, Generation generation, FitQuality *quality);

// ROW_COUNT rows, which the next generation changes.
const Row *training_weights(const Training *training);
