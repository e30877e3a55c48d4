// Learns the engine's weights from its own games, and writes them as C.
//
//   tune PATH/weights.c
//
// It starts from nothing, so the result depends on the search and the tuner, never on the old file.
#include "training.h"
#include "weights_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { SEED = 1 };

// Poor weights play poor games however long they search, so the first generations are short and
// cheap.
static const Generation GENERATIONS[] = {
    // games, nodes, window, epochs
    {300, 100, 300, 20},      {300, 200, 300, 20},     {400, 300, 500, 20},
    {500, 400, 800, 20},      {600, 500, 1100, 16},    {800, 600, 1500, 14},
    {1000, 700, 2200, 12},    {1500, 800, 3300, 10},   {2000, 1000, 5000, 10},
    {3000, 1000, 7500, 10},   {4000, 1000, 10500, 10}, {8000, 1500, 15000, 10},
    {14000, 1500, 26000, 14},
};

enum { GENERATION_COUNT = sizeof GENERATIONS / sizeof *GENERATIONS };

static bool train(Training *training)
{
    for (int i = 0; i < GENERATION_COUNT; i++) {
        FitQuality quality;
        if (!training_run_generation(training, GENERATIONS[i], &quality))
            return false;
        fprintf(stderr,
                "generation %d of %d: %d games, squared error %.4f, best move's chance %.1f%%\n",
                i + 1, GENERATION_COUNT, GENERATIONS[i].games, quality.squared_error,
                100 * quality.best_move_chance);
    }
    return true;
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fputs("usage: tune PATH/weights.c\n", stderr);
        return 2;
    }
    Training *training = training_new(SEED);
    int status = 1;
    if (training == NULL || !train(training))
        fputs("tune: out of memory or threads\n", stderr);
    else if (!weights_file_write(arguments[1], training_weights(training)))
        fprintf(stderr, "tune: cannot write %s: %s\n", arguments[1], strerror(errno));
    else
        status = 0;
    training_free(training);
    return status;
}
