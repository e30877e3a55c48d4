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
    {300, 100, 300, 20},     {300, 200, 300, 20},     {500, 300, 600, 20},
    {800, 400, 1000, 16},    {1200, 500, 1800, 14},   {2000, 600, 3000, 12},
    {3000, 700, 5000, 10},   {5000, 800, 8000, 10},   {8000, 900, 14000, 8},
    {12000, 1000, 22000, 8}, {18000, 1100, 36000, 8}, {30000, 1300, 62000, 14},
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
