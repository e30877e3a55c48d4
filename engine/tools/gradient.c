#include "gradient.h"

#include "logistic.h"

#include <string.h>

// One sample's activations, and the loss's gradient with respect to them.
typedef struct {
    Floats cells[BOARD_MAX_CELLS][ROLE_COUNT];
    Floats board[ROLE_COUNT];
    Floats hidden;
    Floats policy_weights[ROLE_COUNT];

    float logit_gradients[BOARD_MAX_CELLS];
    Floats board_gradients[ROLE_COUNT];
    Floats hidden_gradients;
} Pass;

// Adds in pairs, which is quicker than in a row.
static inline float sum_of(const Floats *values)
{
    typedef float Quarter __attribute__((vector_size(sizeof(Floats) / 4)));
    Quarter quarters[4];
    memcpy(quarters, values, sizeof quarters);
    Quarter sum = (quarters[0] + quarters[1]) + (quarters[2] + quarters[3]);
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

static inline float dot(const Floats *a, const Floats *b)
{
    Floats products = *a * *b;
    return sum_of(&products);
}

static inline float dot_pair(const Floats a[ROLE_COUNT], const Floats b[ROLE_COUNT])
{
    Floats products = a[0] * b[0] + a[1] * b[1];
    return sum_of(&products);
}

// Makes `values` zero in the lanes where `gate` is not positive.
static inline void relu_mask(Floats *values, const Floats *gate)
{
    typedef int32_t Bits __attribute__((vector_size(sizeof(Floats))));
    Bits bits = (Bits)*gate; // a float is positive if its bits are, and shifts always vectorize
    *values = (Floats)((Bits)*values & ~(bits >> 31) & (-(bits & INT32_MAX) >> 31));
}

void model_embed(Model *model, const PatternTable *patterns)
{
    for (int kind = KIND_DEAD + 1; kind < KIND_COUNT; kind++) {
        int rows[EMBEDDING_PARTS];
        weights_embedding_rows(patterns->sorted[kind], rows);
        for (int side = 0; side < SIDE_COUNT; side++)
            model->embeddings[kind][side] = model->rows[rows[0] + side] +
                                            model->rows[rows[1] + side] +
                                            model->rows[rows[2] + side];
    }
}

void gradient_gather(Model *gradients, const PatternTable *patterns)
{
    for (int kind = KIND_DEAD + 1; kind < KIND_COUNT; kind++) {
        int rows[EMBEDDING_PARTS];
        weights_embedding_rows(patterns->sorted[kind], rows);
        for (int part = 0; part < EMBEDDING_PARTS; part++)
            for (int side = 0; side < SIDE_COUNT; side++)
                gradients->rows[rows[part] + side] += gradients->embeddings[kind][side];
    }
    memset(gradients->embeddings, 0, sizeof gradients->embeddings);
}

static void forward_features(const Model *model, const Sample *sample, const SampleCell *cells,
                             Pass *pass)
{
    Floats board[ROLE_COUNT] = {{0}};
    for (int i = 0; i < sample->cell_count; i++) {
        for (int role = 0; role < ROLE_COUNT; role++) {
            Floats features = model->embeddings[cells[i].kinds[role]][0] +
                              model->embeddings[cells[i].kinds[!role]][1];
            relu_mask(&features, &features);
            pass->cells[i][role] = features;
            board[role] += features;
        }
    }
    for (int role = 0; role < ROLE_COUNT; role++)
        pass->board[role] = board[role] / (float)FEATURE_DIVISOR;
}

static void forward_hidden(const Floats *rows, const Sample *sample, Pass *pass)
{
    pass->hidden = rows[ROW_HIDDEN_BIAS];
    for (int i = 0; i < ROLE_COUNT * THREATS_WEIGHED; i++)
        pass->hidden += rows[sample->threat_rows[i]];
    for (int lane = 0; lane < LANES; lane++)
        pass->hidden[lane] += dot_pair(&rows[ROWS_HIDDEN + lane * ROLE_COUNT], pass->board);
    relu_mask(&pass->hidden, &pass->hidden);
}

static void forward_policy_weights(const Floats *rows, Pass *pass)
{
    for (int role = 0; role < ROLE_COUNT; role++) {
        pass->policy_weights[role] = rows[ROWS_POLICY_BIAS + role];
        for (int lane = 0; lane < LANES; lane++)
            pass->policy_weights[role][lane] +=
                dot(&rows[ROWS_POLICY + lane * ROLE_COUNT + role], &pass->hidden) / POLICY_DIVISOR;
    }
}

// Returns the points that the network expects.
static float backward_value(const Floats *rows, const Sample *sample, Pass *pass, Floats *gradients)
{
    float points = logistic(dot(&rows[ROW_VALUE], &pass->hidden) +
                            dot_pair(&rows[ROWS_LINEAR_VALUE], pass->board));
    float gradient = points - sample->points;
    gradients[ROW_VALUE] += pass->hidden * gradient;
    pass->hidden_gradients = rows[ROW_VALUE] * gradient;
    for (int role = 0; role < ROLE_COUNT; role++) {
        gradients[ROWS_LINEAR_VALUE + role] += pass->board[role] * gradient;
        pass->board_gradients[role] = rows[ROWS_LINEAR_VALUE + role] * gradient;
    }
    return points;
}

// Returns the chance that the network gives the best move.
static float policy_softmax(const Floats *rows, const Sample *sample, const SampleCell *cells,
                            Pass *pass)
{
    float *odds = pass->logit_gradients;
    float highest = -1e9F;
    for (int i = 0; i < sample->move_count; i++) {
        odds[i] = dot_pair(pass->cells[i], pass->policy_weights);
        for (int age = 0; age < RECENT_MOVES; age++)
            odds[i] += rows[ROWS_FOLLOW_UP + age][cells[i].follow_ups[age]];
        highest = odds[i] > highest ? odds[i] : highest;
    }
    for (int i = 0; i < sample->move_count; i++)
        odds[i] = exponential(odds[i] - highest);
    float total = 0;
    for (int i = 0; i < sample->move_count; i++)
        total += odds[i];

    float chance = odds[sample->best_move] / total;
    for (int i = 0; i < sample->move_count; i++)
        pass->logit_gradients[i] = odds[i] * (POLICY_LOSS_WEIGHT / total);
    pass->logit_gradients[sample->best_move] -= POLICY_LOSS_WEIGHT;
    return chance;
}

static void backward_policy(const Floats *rows, const Sample *sample, const SampleCell *cells,
                            Pass *pass, Floats *gradients)
{
    Floats policy_gradients[ROLE_COUNT] = {{0}};
    for (int i = 0; i < sample->move_count; i++) {
        for (int role = 0; role < ROLE_COUNT; role++)
            policy_gradients[role] += pass->cells[i][role] * pass->logit_gradients[i];
        for (int age = 0; age < RECENT_MOVES; age++)
            if (cells[i].follow_ups[age] != NO_FOLLOW_UP)
                gradients[ROWS_FOLLOW_UP + age][cells[i].follow_ups[age]] +=
                    pass->logit_gradients[i];
    }
    for (int role = 0; role < ROLE_COUNT; role++) {
        gradients[ROWS_POLICY_BIAS + role] += policy_gradients[role];
        for (int lane = 0; lane < LANES; lane++) {
            int row = ROWS_POLICY + lane * ROLE_COUNT + role;
            float gradient = policy_gradients[role][lane] / POLICY_DIVISOR;
            gradients[row] += pass->hidden * gradient;
            pass->hidden_gradients += rows[row] * gradient;
        }
    }
}

static void backward_hidden(const Floats *rows, const Sample *sample, Pass *pass, Floats *gradients)
{
    relu_mask(&pass->hidden_gradients, &pass->hidden);
    gradients[ROW_HIDDEN_BIAS] += pass->hidden_gradients;
    for (int i = 0; i < ROLE_COUNT * THREATS_WEIGHED; i++)
        gradients[sample->threat_rows[i]] += pass->hidden_gradients;
    for (int lane = 0; lane < LANES; lane++) {
        for (int role = 0; role < ROLE_COUNT; role++) {
            int row = ROWS_HIDDEN + lane * ROLE_COUNT + role;
            gradients[row] += pass->board[role] * pass->hidden_gradients[lane];
            pass->board_gradients[role] += rows[row] * pass->hidden_gradients[lane];
        }
    }
}

static void backward_embeddings(const Sample *sample, const SampleCell *cells, const Pass *pass,
                                Model *gradients)
{
    for (int role = 0; role < ROLE_COUNT; role++) {
        Floats shared = pass->board_gradients[role] / (float)FEATURE_DIVISOR;
        for (int i = 0; i < sample->cell_count; i++) {
            Floats gradient = shared + pass->policy_weights[role] * pass->logit_gradients[i];
            relu_mask(&gradient, &pass->cells[i][role]);
            gradients->embeddings[cells[i].kinds[role]][0] += gradient;
            gradients->embeddings[cells[i].kinds[!role]][1] += gradient;
        }
    }
}

Prediction gradient_add(const Model *model, const Sample *sample, const SampleCell *cells,
                        Model *gradients)
{
    Pass pass;
    forward_features(model, sample, cells, &pass);
    forward_hidden(model->rows, sample, &pass);
    forward_policy_weights(model->rows, &pass);

    Prediction prediction = {.points = backward_value(model->rows, sample, &pass, gradients->rows)};
    memset(pass.logit_gradients, 0, sizeof pass.logit_gradients);
    if (sample->best_move != NO_CELL) {
        prediction.best_move_chance = policy_softmax(model->rows, sample, cells, &pass);
        backward_policy(model->rows, sample, cells, &pass, gradients->rows);
    }
    backward_hidden(model->rows, sample, &pass, gradients->rows);
    backward_embeddings(sample, cells, &pass, gradients);
    return prediction;
}
