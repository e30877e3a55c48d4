#include "fit.h"

#include <math.h>
#include <string.h>

enum { BATCH_SIZE = 512, WARM_UP_BATCHES = 30 };

static const float LEARNING_RATE = 0.012F; // it falls to zero over a run
static const float WEIGHT_DECAY = 0.03F;   // draws the weights of rare patterns towards zero
static const float ADAM_BETA_1 = 0.9F;
static const float ADAM_BETA_2 = 0.99F;
static const float ADAM_EPSILON = 0.02F;
static const float LARGEST_WEIGHT = (float)WEIGHT_LIMIT / WEIGHT_ONE;

static void randomize(Fit *fit, int first_row, int end_row, float width)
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
    randomize(fit, ROWS_THIRD, ROWS_HIDDEN, 0.1F);
    randomize(fit, ROWS_HIDDEN, ROW_HIDDEN_BIAS, 0.2F);
    fit->model.rows[ROW_HIDDEN_BIAS] += 0.2F;
    randomize(fit, ROW_VALUE, ROWS_LINEAR_VALUE, 0.3F);
    randomize(fit, ROWS_POLICY_BIAS, ROWS_POLICY, 0.3F);
}

static void adam_step(Fit *fit, float rate)
{
    for (int row = 0; row < ROW_COUNT; row++) {
        Floats gradient = fit->gradients.rows[row];
        Floats *mean = &fit->first_moments[row];
        Floats *square = &fit->second_moments[row];
        *mean += (gradient - *mean) * (1 - ADAM_BETA_1);
        *square += (gradient * gradient - *square) * (1 - ADAM_BETA_2);
        for (int lane = 0; lane < LANES; lane++) {
            float weight = fit->model.rows[row][lane];
            float step = (*mean)[lane] / (sqrtf((*square)[lane]) + ADAM_EPSILON);
            weight -= rate * (step + WEIGHT_DECAY * weight);
            weight = weight < -LARGEST_WEIGHT ? -LARGEST_WEIGHT : weight;
            fit->model.rows[row][lane] = weight > LARGEST_WEIGHT ? LARGEST_WEIGHT : weight;
        }
    }
    memset(fit->gradients.rows, 0, sizeof fit->gradients.rows);
}

static FitQuality add_batch(Fit *fit, const Samples *samples)
{
    FitQuality quality = {0};
    int with_best_move = 0;
    for (int i = 0; i < BATCH_SIZE; i++) {
        const Sample *sample = &samples->items[random_below(&fit->random, (int)samples->count)];
        Prediction prediction =
            gradient_add(&fit->model, sample, &samples->cells[sample->first_cell], &fit->gradients);
        quality.squared_error +=
            (prediction.points - sample->points) * (prediction.points - sample->points);
        quality.best_move_chance += prediction.best_move_chance;
        with_best_move += sample->best_move != NO_CELL;
    }
    quality.squared_error /= BATCH_SIZE;
    quality.best_move_chance /= with_best_move > 0 ? with_best_move : 1;
    return quality;
}

FitQuality fit_run(Fit *fit, const PatternTable *patterns, const Samples *samples, int epochs)
{
    int batches = (int)((samples->count * (size_t)epochs + BATCH_SIZE - 1) / BATCH_SIZE);
    int measured = (batches + 9) / 10;
    FitQuality mean = {0};
    for (int batch = 0; batch < batches; batch++) {
        model_embed(&fit->model, patterns);
        FitQuality quality = add_batch(fit, samples);
        gradient_gather(&fit->gradients, patterns);
        float warm_up = batch < WARM_UP_BATCHES ? (float)(batch + 1) / WARM_UP_BATCHES : 1;
        adam_step(fit, LEARNING_RATE * warm_up * (float)(batches - batch) / (float)batches);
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
