#include "fit.h"

#include <math.h>
#include <string.h>

enum { BATCH_SIZE = 512, WARM_UP_BATCHES = 30 };

static const float FIRST_RATE = 0.012F; // it falls to zero over a run
static const float DECAY = 0.03F;       // draws the weights of rare patterns towards zero
static const float SLOPE_MEMORY = 0.9F;
static const float SQUARE_MEMORY = 0.99F;
static const float LEAST_SPREAD = 0.02F;
static const float LARGEST_WEIGHT = (float)WEIGHT_LIMIT / WEIGHT_ONE;

static void scatter(Fit *fit, int first_row, int end_row, float width)
{
    enum { STEPS = 1000 };
    for (int row = first_row; row < end_row; row++)
        for (int lane = 0; lane < LANES; lane++)
            fit->model.rows[row][lane] =
                width * (float)(random_below(&fit->random, 2 * STEPS + 1) - STEPS) / STEPS;
}

void fit_init(Fit *fit, Random random)
{
    fit->random = random;
    scatter(fit, ROWS_THIRD, ROWS_OUTLOOK, 0.1F);
    scatter(fit, ROWS_OUTLOOK, ROW_OUTLOOK_BASE, 0.2F);
    fit->model.rows[ROW_OUTLOOK_BASE] += 0.2F;
    scatter(fit, ROW_WORTH, ROWS_PLAIN_WORTH, 0.3F);
    scatter(fit, ROWS_FOCUS_BASE, ROWS_FOCUS, 0.3F);
}

static void descend(Fit *fit, float rate)
{
    for (int row = 0; row < ROW_COUNT; row++) {
        Floats slope = fit->slopes.rows[row];
        Floats *mean = &fit->mean_slopes[row];
        Floats *square = &fit->mean_squares[row];
        *mean += (slope - *mean) * (1 - SLOPE_MEMORY);
        *square += (slope * slope - *square) * (1 - SQUARE_MEMORY);
        for (int lane = 0; lane < LANES; lane++) {
            float weight = fit->model.rows[row][lane];
            float step = (*mean)[lane] / (sqrtf((*square)[lane]) + LEAST_SPREAD);
            weight -= rate * (step + DECAY * weight);
            weight = weight < -LARGEST_WEIGHT ? -LARGEST_WEIGHT : weight;
            fit->model.rows[row][lane] = weight > LARGEST_WEIGHT ? LARGEST_WEIGHT : weight;
        }
    }
    memset(fit->slopes.rows, 0, sizeof fit->slopes.rows);
}

static FitQuality add_batch(Fit *fit, const Samples *samples)
{
    FitQuality quality = {0};
    int with_best_move = 0;
    for (int i = 0; i < BATCH_SIZE; i++) {
        const Sample *sample = &samples->items[random_below(&fit->random, (int)samples->count)];
        Prediction said =
            gradient_add(&fit->model, sample, &samples->cells[sample->first_cell], &fit->slopes);
        quality.squared_error += (said.points - sample->points) * (said.points - sample->points);
        quality.best_move_chance += said.best_move_chance;
        with_best_move += sample->best_move != NO_CELL;
    }
    quality.squared_error /= BATCH_SIZE;
    quality.best_move_chance /= with_best_move > 0 ? with_best_move : 1;
    return quality;
}

FitQuality fit_run(Fit *fit, const PatternTable *patterns, const Samples *samples, int passes)
{
    int batches = (int)((samples->count * (size_t)passes + BATCH_SIZE - 1) / BATCH_SIZE);
    int measured = (batches + 9) / 10;
    FitQuality mean = {0};
    for (int batch = 0; batch < batches; batch++) {
        model_embed(&fit->model, patterns);
        FitQuality quality = add_batch(fit, samples);
        gradient_gather(&fit->slopes, patterns);
        float warmth = batch < WARM_UP_BATCHES ? (float)(batch + 1) / WARM_UP_BATCHES : 1;
        descend(fit, FIRST_RATE * warmth * (float)(batches - batch) / (float)batches);
        if (batch >= batches - measured) {
            mean.squared_error += quality.squared_error / measured;
            mean.best_move_chance += quality.best_move_chance / measured;
        }
    }
    return mean;
}

void fit_weights(const Fit *fit, Row weights[ROW_COUNT])
{
    for (int row = 0; row < ROW_COUNT; row++)
        for (int lane = 0; lane < LANES; lane++)
            weights[row].lanes[lane] = (int16_t)lroundf(fit->model.rows[row][lane] * WEIGHT_ONE);
}
