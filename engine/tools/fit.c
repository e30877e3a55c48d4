#include "fit.h"

#include <math.h>
#include <string.h>

enum { BATCH_SIZE = 512, WARM_UP_BATCHES = 30 };

static const float LEARNING_RATE = 0.012F; // it falls to zero over a generation
static const float SEGMENT_RATE = 0.15F;   // of that: segments only correct what the patterns say
static const float WEIGHT_DECAY = 0.03F;   // draws the weights of rare patterns towards zero
static const float ADAM_BETA_1 = 0.9F;
static const float ADAM_BETA_2 = 0.99F;
static const float ADAM_EPSILON = 0.02F;
static const float LARGEST_WEIGHT = (float)WEIGHT_LIMIT / WEIGHT_ONE;

static void randomize(Fit *fit, int first_row, int end_row, float mean, float width)
{
    enum { STEPS = 1000 };
    for (int row = first_row; row < end_row; row++)
        for (int lane = 0; lane < LANES; lane++)
            fit->model.rows[row][lane] =
                mean + width * (float)(random_below(&fit->random, 2 * STEPS + 1) - STEPS) / STEPS;
}

void fit_init(Fit *fit, Random random)
{
    fit->random = random;
    randomize(fit, ROWS_THIRD, ROWS_SEGMENTS, 0, 0.1F);
    randomize(fit, ROW_LINE_BIAS, ROWS_HIDDEN, -2, 1);
    randomize(fit, ROWS_HIDDEN, ROWS_HIDDEN_BIAS, 0, 0.2F);
    randomize(fit, ROWS_HIDDEN_BIAS, ROWS_THREATS, 0.2F, 0);
    randomize(fit, ROWS_VALUE, ROWS_LINEAR_VALUE, 0, 0.3F);
    randomize(fit, ROWS_POLICY_BIAS, ROWS_POLICY, 0, 0.2F);
}

static void adam_step(Fit *fit, float rate)
{
    for (int row = 0; row < ROW_COUNT; row++) {
        float share = row >= ROWS_SEGMENTS && row < ROWS_SHAPES ? SEGMENT_RATE : 1;
        float highest = row == ROW_LINE_BIAS ? 0 : LARGEST_WEIGHT;
        for (int lane = 0; lane < LANES; lane++) {
            float gradient = fit->gradients.rows[row][lane];
            float *mean = &fit->first_moments[row][lane];
            float *square = &fit->second_moments[row][lane];
            *mean += (gradient - *mean) * (1 - ADAM_BETA_1);
            *square += (gradient * gradient - *square) * (1 - ADAM_BETA_2);
            float weight = fit->model.rows[row][lane];
            float step = share * *mean / (sqrtf(*square) + ADAM_EPSILON);
            weight -= rate * (step + WEIGHT_DECAY * weight);
            weight = weight < -LARGEST_WEIGHT ? -LARGEST_WEIGHT : weight;
            fit->model.rows[row][lane] = weight > highest ? highest : weight;
        }
    }
    memset(fit->gradients.rows, 0, sizeof fit->gradients.rows);
}

static void shuffle(Samples *samples, Random *random)
{
    for (int i = (int)samples->count - 1; i > 0; i--) {
        Sample *other = &samples->items[random_below(random, i + 1)];
        Sample sample = samples->items[i];
        samples->items[i] = *other;
        *other = sample;
    }
}

FitQuality fit_run(Fit *fit, const PatternTable *patterns, Samples *samples, int chunk, int chunks)
{
    shuffle(samples, &fit->random);
    int count = (int)samples->count;
    FitQuality sums = {0};
    int with_best_move = 0;
    for (int first = 0; first < count; first += BATCH_SIZE) {
        model_embed(&fit->model, patterns);
        for (int i = first; i < first + BATCH_SIZE && i < count; i++) {
            const Sample *sample = &samples->items[i];
            Prediction prediction = gradient_add(&fit->model, sample, &fit->gradients);
            float error = prediction.points - sample->points;
            sums.squared_error += error * error;
            sums.best_move_chance += prediction.best_move_chance;
            with_best_move += sample->best_move != NO_CELL;
        }
        gradient_gather(&fit->gradients, patterns);

        int batch = (chunk * count + first) / BATCH_SIZE;
        float warm_up = batch < WARM_UP_BATCHES ? (float)(batch + 1) / WARM_UP_BATCHES : 1;
        float progress = ((float)chunk + (float)first / (float)count) / (float)chunks;
        adam_step(fit, LEARNING_RATE * warm_up * (1 - progress));
    }
    return (FitQuality){sums.squared_error / (count > 0 ? count : 1),
                        sums.best_move_chance / (with_best_move > 0 ? with_best_move : 1)};
}

void fit_weights(const Fit *fit, Row weights[ROW_COUNT])
{
    for (int row = 0; row < ROW_COUNT; row++)
        for (int lane = 0; lane < LANES; lane++)
            weights[row].lanes[lane] = (int16_t)lroundf(fit->model.rows[row][lane] * WEIGHT_ONE);
}
