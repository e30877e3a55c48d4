// Learns the weights from the engine's own games, and prints engine/search/weights.c.
// It starts from nothing, so the result depends on the search and the tuner, never on the old file.
#include "training.h"

#include <stdio.h>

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

static const char *const TITLES[ROW_COUNT] = {
    [ROWS_BEST_TWO] = "ROWS_BEST_TWO",
    [ROWS_THIRD] = "ROWS_THIRD",
    [ROWS_FOURTH] = "ROWS_FOURTH",
    [ROWS_SEGMENTS] = "ROWS_SEGMENTS",
    [ROWS_SHAPES] = "ROWS_SHAPES",
    [ROW_LINE_BIAS] = "ROW_LINE_BIAS",
    [ROWS_HIDDEN] = "ROWS_HIDDEN",
    [ROWS_HIDDEN_BIAS] = "ROWS_HIDDEN_BIAS",
    [ROWS_THREATS] = "ROWS_THREATS",
    [ROWS_VALUE] = "ROWS_VALUE",
    [ROWS_LINEAR_VALUE] = "ROWS_LINEAR_VALUE",
    [ROWS_POLICY_BIAS] = "ROWS_POLICY_BIAS",
    [ROWS_POLICY] = "ROWS_POLICY",
    [ROWS_FOLLOW_UP] = "ROWS_FOLLOW_UP",
};

static void print(const Row weights[ROW_COUNT])
{
    puts("// Written by `./run tune`. Do not edit.\n"
         "#include \"weights.h\"\n\n"
         "const Row WEIGHTS[ROW_COUNT] = {");
    for (int row = 0; row < ROW_COUNT; row++) {
        if (TITLES[row] != NULL)
            printf("    // %s\n", TITLES[row]);
        for (int lane = 0; lane < LANES; lane++)
            printf("%s%d", lane == 0 ? "    {{" : ", ", weights[row].lanes[lane]);
        puts("}},");
    }
    puts("};");
}

int main(void)
{
    Training *training = training_new(SEED);
    bool is_trained = training != NULL && train(training);
    if (is_trained)
        print(training_weights(training));
    else
        fputs("tune: out of memory or threads\n", stderr);
    training_free(training);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return !is_trained;
    perror("tune: cannot write");
    return 1;
}
