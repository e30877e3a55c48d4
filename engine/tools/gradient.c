#include "gradient.h"

#include "logistic.h"

#include <string.h>

// Vector arithmetic goes lane by lane, so every processor gets the same result.
enum { WIDTH = 8, PAIR = ROLE_COUNT * LANES };
typedef float Floats __attribute__((vector_size(WIDTH * sizeof(float)), aligned(4), may_alias));
typedef int32_t Bits __attribute__((vector_size(sizeof(Floats))));

// All of a pass is inlined into two copies, one of them for AVX2.
#define INLINED static inline __attribute__((always_inline))

// The activations of one sample, and then the loss's gradient along each.
typedef struct {
    _Alignas(CACHE_LINE) Pair cells[BOARD_MAX_CELLS];
    Pair lines[MAX_LINES];
    float pooled[POOLED_SIZE];
    float hidden[HIDDEN_SIZE];
    float policy_weights[POOLED_SIZE];

    Pair cell_gradients[BOARD_MAX_CELLS];
    Pair line_gradients[MAX_LINES];
    float pooled_gradients[POOLED_SIZE];
    float hidden_gradients[HIDDEN_SIZE];
    float move_gradients[BOARD_MAX_CELLS]; // along each move's logit
    float line_logit_gradients[MAX_LINES]; // along each line's part of those
} Pass;

// These work on arrays of `size` floats.
INLINED void add_scaled(float *to, const float *from, float factor, int size)
{
    for (int i = 0; i < size; i += WIDTH)
        *(Floats *)&to[i] += *(const Floats *)&from[i] * factor;
}

INLINED void add(float *to, const float *from, int size)
{
    add_scaled(to, from, 1, size);
}

INLINED void copy_scaled(float *to, const float *from, float factor, int size)
{
    for (int i = 0; i < size; i += WIDTH)
        *(Floats *)&to[i] = *(const Floats *)&from[i] * factor;
}

INLINED float dot(const float *a, const float *b, int size)
{
    Floats sums = *(const Floats *)a * *(const Floats *)b;
    for (int i = WIDTH; i < size; i += WIDTH)
        sums += *(const Floats *)&a[i] * *(const Floats *)&b[i];
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) +
           ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

// Makes `values` zero where `gate` is not positive: a ReLU, or its derivative.
INLINED void relu_mask(float *values, const float *gate, int size)
{
    for (int i = 0; i < size; i += WIDTH) {
        Bits bits = (Bits) * (const Floats *)&gate[i]; // a float is positive if its bits are
        Floats *part = (Floats *)&values[i];
        *part = (Floats)((Bits)*part & (bits > 0));
    }
}

// Adds a pair, with its rows exchanged if `role` is the opponent's.
INLINED void add_pair(float *to, const float *from, int role)
{
    add(to, &from[role * LANES], LANES);
    add(&to[LANES], &from[!role * LANES], LANES);
}

// The weights from `row` on.
INLINED const float *weights_at(const Model *model, int row)
{
    return (const float *)model->rows + row * LANES;
}

INLINED float *gradients_at(Model *gradients, int row)
{
    return (float *)gradients->rows + row * LANES;
}

// Forwards, this adds the pair at `row` to an embedding. Backwards, it adds the embedding to it.
INLINED void link_rows(Model *model, float *embedding, int row, int role, bool forwards)
{
    float *pair = gradients_at(model, row);
    add_pair(forwards ? embedding : pair, forwards ? pair : embedding, role);
}

static void link_embeddings(Model *model, const PatternTable *patterns, bool forwards)
{
    for (int kind = KIND_DEAD + 1; kind < KIND_COUNT; kind++) {
        int rows[EMBEDDING_PARTS];
        weights_embedding_rows(patterns->sorted[kind], rows);
        for (int part = 0; part < EMBEDDING_PARTS; part++)
            link_rows(model, model->kinds[kind], rows[part], ROLE_MOVER, forwards);
    }
    for (int role = 0; role < ROLE_COUNT; role++) {
        for (int index = 0; index < SEGMENT_CLASSES; index++)
            link_rows(model, model->segments[index * ROLE_COUNT + role],
                      ROWS_SEGMENTS + index * SIDE_COUNT, role, forwards);
        for (unsigned shapes = 0; shapes < SHAPE_PAIRS; shapes++)
            if (shapes_of(shapes, role) < SHAPE_COUNT)
                link_rows(model, model->shapes[shapes], weights_shape_row(shapes_of(shapes, role)),
                          role, forwards);
    }
}

static void clear_embeddings(Model *model)
{
    memset(model->kinds, 0, sizeof model->kinds);
    memset(model->segments, 0, sizeof model->segments);
    memset(model->shapes, 0, sizeof model->shapes);
}

void model_embed(Model *model, const PatternTable *patterns)
{
    clear_embeddings(model);
    link_embeddings(model, patterns, true);
}

void gradient_gather(Model *gradients, const PatternTable *patterns)
{
    link_embeddings(gradients, patterns, false);
    clear_embeddings(gradients);
}

INLINED void forward_features(const Model *model, const Sample *sample, Pass *pass)
{
    for (int i = 0; i < sample->cell_count; i++) {
        Pair input;
        copy_scaled(input, model->kinds[sample->cells[i].kinds[ROLE_MOVER]], 1, PAIR);
        add_pair(input, model->kinds[sample->cells[i].kinds[ROLE_OPPONENT]], ROLE_OPPONENT);
        copy_scaled(pass->cells[i], input, 1, PAIR);
    }
    for (int i = 0; i < sample->segment_count; i++)
        add(pass->cells[sample->segments[i].target], model->segments[sample->segments[i].embedding],
            PAIR);

    for (int line = 0; line < sample->line_count; line++)
        for (int role = 0; role < ROLE_COUNT; role++)
            copy_scaled(&pass->lines[line][role * LANES], weights_at(model, ROW_LINE_BIAS), 1,
                        LANES);
    for (int i = 0; i < sample->shape_count; i++)
        add(pass->lines[sample->shapes[i].target], model->shapes[sample->shapes[i].embedding],
            PAIR);

    float sums[POOLED_SIZE] = {0};
    for (int i = 0; i < sample->cell_count; i++) {
        Pair features;
        copy_scaled(features, pass->cells[i], 1, PAIR);
        relu_mask(features, features, PAIR);
        copy_scaled(pass->cells[i], features, 1, PAIR);
        add(sums, features, PAIR);
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            add(pass->lines[sample->cells[i].lines[direction]], features, PAIR);
    }
    for (int line = 0; line < sample->line_count; line++) {
        relu_mask(pass->lines[line], pass->lines[line], PAIR);
        add(&sums[PAIR], pass->lines[line], PAIR);
    }
    copy_scaled(pass->pooled, sums, 1.0F / POOL_DIVISOR, POOLED_SIZE);
}

INLINED void forward_hidden(const Model *model, const Sample *sample, Pass *pass)
{
    float hidden[HIDDEN_SIZE];
    copy_scaled(hidden, weights_at(model, ROWS_HIDDEN_BIAS), 1, HIDDEN_SIZE);
    for (int i = 0; i < ROLE_COUNT * THREATS_WEIGHED; i++)
        add(hidden, weights_at(model, sample->threat_rows[i]), HIDDEN_SIZE);
    for (int i = 0; i < POOLED_SIZE; i++)
        add_scaled(hidden, weights_at(model, ROWS_HIDDEN + i * HIDDEN_ROWS), pass->pooled[i],
                   HIDDEN_SIZE);
    relu_mask(hidden, hidden, HIDDEN_SIZE);
    copy_scaled(pass->hidden, hidden, 1, HIDDEN_SIZE);

    float weights[POOLED_SIZE];
    copy_scaled(weights, weights_at(model, ROWS_POLICY_BIAS), 1, POOLED_SIZE);
    for (int i = 0; i < HIDDEN_SIZE; i++)
        add_scaled(weights, weights_at(model, ROWS_POLICY + i * POOLED_ROWS),
                   pass->hidden[i] / POLICY_DIVISOR, POOLED_SIZE);
    copy_scaled(pass->policy_weights, weights, 1, POOLED_SIZE);
}

// Returns the points that the network expects.
INLINED float backward_value(const Model *model, const Sample *sample, Pass *pass, Model *gradients)
{
    const float *on_hidden = weights_at(model, ROWS_VALUE);
    const float *on_pooled = weights_at(model, ROWS_LINEAR_VALUE);
    float points = logistic(dot(on_hidden, pass->hidden, HIDDEN_SIZE) +
                            dot(on_pooled, pass->pooled, POOLED_SIZE));
    float gradient = points - sample->points;
    add_scaled(gradients_at(gradients, ROWS_VALUE), pass->hidden, gradient, HIDDEN_SIZE);
    add_scaled(gradients_at(gradients, ROWS_LINEAR_VALUE), pass->pooled, gradient, POOLED_SIZE);
    copy_scaled(pass->hidden_gradients, on_hidden, gradient, HIDDEN_SIZE);
    copy_scaled(pass->pooled_gradients, on_pooled, gradient, POOLED_SIZE);
    return points;
}

// Returns the probability that the network gives the best move.
INLINED float policy_softmax(const Model *model, const Sample *sample, Pass *pass)
{
    float line_logits[MAX_LINES];
    for (int line = 0; line < sample->line_count; line++)
        line_logits[line] = dot(pass->lines[line], &pass->policy_weights[PAIR], PAIR);
    float *odds = pass->move_gradients;
    float highest = -1e9F;
    for (int i = 0; i < sample->move_count; i++) {
        float logit = dot(pass->cells[i], pass->policy_weights, PAIR);
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            logit += line_logits[sample->cells[i].lines[direction]];
        for (int age = 0; age < RECENT_MOVES; age++)
            logit += model->rows[ROWS_FOLLOW_UP + age][sample->cells[i].follow_ups[age]];
        odds[i] = logit;
        highest = logit > highest ? logit : highest;
    }
    for (int i = 0; i < sample->move_count; i++)
        odds[i] = exponential(odds[i] - highest);
    float total = 0;
    for (int i = 0; i < sample->move_count; i++)
        total += odds[i];

    float chance = odds[sample->best_move] / total;
    for (int i = 0; i < sample->move_count; i++)
        pass->move_gradients[i] = odds[i] * (POLICY_LOSS_WEIGHT / total);
    pass->move_gradients[sample->best_move] -= POLICY_LOSS_WEIGHT;
    return chance;
}

INLINED void backward_policy(const Model *model, const Sample *sample, Pass *pass, Model *gradients)
{
    float on_weights[POOLED_SIZE] = {0};
    for (int i = 0; i < sample->move_count; i++) {
        float gradient = pass->move_gradients[i];
        add_scaled(on_weights, pass->cells[i], gradient, PAIR);
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            pass->line_logit_gradients[sample->cells[i].lines[direction]] += gradient;
        for (int age = 0; age < RECENT_MOVES; age++)
            gradients->rows[ROWS_FOLLOW_UP + age][sample->cells[i].follow_ups[age]] += gradient;
    }
    for (int line = 0; line < sample->line_count; line++)
        add_scaled(&on_weights[PAIR], pass->lines[line], pass->line_logit_gradients[line], PAIR);

    add(gradients_at(gradients, ROWS_POLICY_BIAS), on_weights, POOLED_SIZE);
    for (int i = 0; i < HIDDEN_SIZE; i++) {
        if (pass->hidden[i] == 0)
            continue;
        int row = ROWS_POLICY + i * POOLED_ROWS;
        add_scaled(gradients_at(gradients, row), on_weights, pass->hidden[i] / POLICY_DIVISOR,
                   POOLED_SIZE);
        pass->hidden_gradients[i] +=
            dot(weights_at(model, row), on_weights, POOLED_SIZE) / POLICY_DIVISOR;
    }
}

INLINED void backward_hidden(const Model *model, const Sample *sample, Pass *pass, Model *gradients)
{
    float on_hidden[HIDDEN_SIZE];
    copy_scaled(on_hidden, pass->hidden_gradients, 1, HIDDEN_SIZE);
    relu_mask(on_hidden, pass->hidden, HIDDEN_SIZE);
    add(gradients_at(gradients, ROWS_HIDDEN_BIAS), on_hidden, HIDDEN_SIZE);
    for (int i = 0; i < ROLE_COUNT * THREATS_WEIGHED; i++)
        add(gradients_at(gradients, sample->threat_rows[i]), on_hidden, HIDDEN_SIZE);
    for (int i = 0; i < POOLED_SIZE; i++) {
        int row = ROWS_HIDDEN + i * HIDDEN_ROWS;
        add_scaled(gradients_at(gradients, row), on_hidden, pass->pooled[i], HIDDEN_SIZE);
        pass->pooled_gradients[i] += dot(weights_at(model, row), on_hidden, HIDDEN_SIZE);
    }
}

INLINED void backward_lines(const Sample *sample, Pass *pass, Model *gradients)
{
    Pair on_bias = {0};
    for (int line = 0; line < sample->line_count; line++) {
        Pair gradient;
        copy_scaled(gradient, &pass->pooled_gradients[PAIR], 1.0F / POOL_DIVISOR, PAIR);
        add_scaled(gradient, &pass->policy_weights[PAIR], pass->line_logit_gradients[line], PAIR);
        relu_mask(gradient, pass->lines[line], PAIR);
        copy_scaled(pass->line_gradients[line], gradient, 1, PAIR);
        add(on_bias, gradient, PAIR);
    }
    for (int role = 0; role < ROLE_COUNT; role++)
        add(gradients_at(gradients, ROW_LINE_BIAS), &on_bias[role * LANES], LANES);
    for (int i = 0; i < sample->shape_count; i++)
        add(gradients->shapes[sample->shapes[i].embedding],
            pass->line_gradients[sample->shapes[i].target], PAIR);
}

INLINED void backward_cells(const Sample *sample, Pass *pass, Model *gradients)
{
    for (int i = 0; i < sample->cell_count; i++) {
        SampleCell cell = sample->cells[i];
        Pair gradient;
        copy_scaled(gradient, pass->pooled_gradients, 1.0F / POOL_DIVISOR, PAIR);
        add_scaled(gradient, pass->policy_weights, pass->move_gradients[i], PAIR);
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            add(gradient, pass->line_gradients[cell.lines[direction]], PAIR);
        relu_mask(gradient, pass->cells[i], PAIR);
        copy_scaled(pass->cell_gradients[i], gradient, 1, PAIR);
        for (int role = 0; role < ROLE_COUNT; role++)
            add_pair(gradients->kinds[cell.kinds[role]], gradient, role);
    }
    for (int i = 0; i < sample->segment_count; i++)
        add(gradients->segments[sample->segments[i].embedding],
            pass->cell_gradients[sample->segments[i].target], PAIR);
}

INLINED Prediction run_pass(const Model *model, const Sample *sample, Model *gradients)
{
    Pass pass;
    forward_features(model, sample, &pass);
    forward_hidden(model, sample, &pass);

    Prediction prediction = {.points = backward_value(model, sample, &pass, gradients)};
    memset(pass.move_gradients, 0, sizeof pass.move_gradients);
    memset(pass.line_logit_gradients, 0, sizeof pass.line_logit_gradients);
    if (sample->best_move != NO_CELL) {
        prediction.best_move_chance = policy_softmax(model, sample, &pass);
        backward_policy(model, sample, &pass, gradients);
    }
    backward_hidden(model, sample, &pass, gradients);
    backward_lines(sample, &pass, gradients);
    backward_cells(sample, &pass, gradients);
    return prediction;
}

AVX2_TARGET static Prediction run_pass_avx2(const Model *model, const Sample *sample,
                                            Model *gradients)
{
    return run_pass(model, sample, gradients);
}

Prediction gradient_add(const Model *model, const Sample *sample, Model *gradients)
{
    return processor_has_avx2() ? run_pass_avx2(model, sample, gradients)
                                : run_pass(model, sample, gradients);
}
