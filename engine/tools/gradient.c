#include "gradient.h"

#include "logistic.h"

#include <string.h>

// What one sample leaves in each layer, and then the loss's slope along each of those numbers.
typedef struct {
    Floats cells[BOARD_MAX_CELLS][ROLE_COUNT];
    Floats board[ROLE_COUNT];
    Floats outlook;
    Floats focus[ROLE_COUNT];

    float urgency_slopes[BOARD_MAX_CELLS];
    Floats board_slopes[ROLE_COUNT];
    Floats outlook_slopes;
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
static inline void pass_where_positive(Floats *values, const Floats *gate)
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

void gradient_gather(Model *slopes, const PatternTable *patterns)
{
    for (int kind = KIND_DEAD + 1; kind < KIND_COUNT; kind++) {
        int rows[EMBEDDING_PARTS];
        weights_embedding_rows(patterns->sorted[kind], rows);
        for (int part = 0; part < EMBEDDING_PARTS; part++)
            for (int side = 0; side < SIDE_COUNT; side++)
                slopes->rows[rows[part] + side] += slopes->embeddings[kind][side];
    }
    memset(slopes->embeddings, 0, sizeof slopes->embeddings);
}

static void find_features(const Model *model, const Sample *sample, const SampleCell *cells,
                          Pass *pass)
{
    Floats board[ROLE_COUNT] = {{0}};
    for (int i = 0; i < sample->cell_count; i++) {
        for (int role = 0; role < ROLE_COUNT; role++) {
            Floats features = model->embeddings[cells[i].kinds[role]][0] +
                              model->embeddings[cells[i].kinds[!role]][1];
            pass_where_positive(&features, &features);
            pass->cells[i][role] = features;
            board[role] += features;
        }
    }
    for (int role = 0; role < ROLE_COUNT; role++)
        pass->board[role] = board[role] / (float)FEATURE_DIVISOR;
}

static void find_outlook(const Floats *rows, const Sample *sample, Pass *pass)
{
    pass->outlook = rows[ROW_OUTLOOK_BASE];
    for (int i = 0; i < ROLE_COUNT * THREATS_WEIGHED; i++)
        pass->outlook += rows[sample->threat_rows[i]];
    for (int lane = 0; lane < LANES; lane++)
        pass->outlook[lane] += dot_pair(&rows[ROWS_OUTLOOK + lane * ROLE_COUNT], pass->board);
    pass_where_positive(&pass->outlook, &pass->outlook);
}

static void find_focus(const Floats *rows, Pass *pass)
{
    for (int role = 0; role < ROLE_COUNT; role++) {
        pass->focus[role] = rows[ROWS_FOCUS_BASE + role];
        for (int lane = 0; lane < LANES; lane++)
            pass->focus[role][lane] +=
                dot(&rows[ROWS_FOCUS + lane * ROLE_COUNT + role], &pass->outlook) / FOCUS_DIVISOR;
    }
}

// Returns the points that the network expects.
static float learn_worth(const Floats *rows, const Sample *sample, Pass *pass, Floats *slopes)
{
    float points = logistic(dot(&rows[ROW_WORTH], &pass->outlook) +
                            dot_pair(&rows[ROWS_PLAIN_WORTH], pass->board));
    float slope = points - sample->points;
    slopes[ROW_WORTH] += pass->outlook * slope;
    pass->outlook_slopes = rows[ROW_WORTH] * slope;
    for (int role = 0; role < ROLE_COUNT; role++) {
        slopes[ROWS_PLAIN_WORTH + role] += pass->board[role] * slope;
        pass->board_slopes[role] = rows[ROWS_PLAIN_WORTH + role] * slope;
    }
    return points;
}

// Returns the chance that the network gives the best move.
static float compare_urgencies(const Floats *rows, const Sample *sample, const SampleCell *cells,
                               Pass *pass)
{
    float *odds = pass->urgency_slopes;
    float highest = -1e9F;
    for (int i = 0; i < sample->move_count; i++) {
        odds[i] = dot_pair(pass->cells[i], pass->focus);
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
        pass->urgency_slopes[i] = odds[i] * (URGENCY_SHARE / total);
    pass->urgency_slopes[sample->best_move] -= URGENCY_SHARE;
    return chance;
}

static void learn_focus(const Floats *rows, const Sample *sample, const SampleCell *cells,
                        Pass *pass, Floats *slopes)
{
    Floats focus_slopes[ROLE_COUNT] = {{0}};
    for (int i = 0; i < sample->move_count; i++) {
        for (int role = 0; role < ROLE_COUNT; role++)
            focus_slopes[role] += pass->cells[i][role] * pass->urgency_slopes[i];
        for (int age = 0; age < RECENT_MOVES; age++)
            if (cells[i].follow_ups[age] != NO_FOLLOW_UP)
                slopes[ROWS_FOLLOW_UP + age][cells[i].follow_ups[age]] += pass->urgency_slopes[i];
    }
    for (int role = 0; role < ROLE_COUNT; role++) {
        slopes[ROWS_FOCUS_BASE + role] += focus_slopes[role];
        for (int lane = 0; lane < LANES; lane++) {
            int row = ROWS_FOCUS + lane * ROLE_COUNT + role;
            float slope = focus_slopes[role][lane] / FOCUS_DIVISOR;
            slopes[row] += pass->outlook * slope;
            pass->outlook_slopes += rows[row] * slope;
        }
    }
}

static void learn_outlook(const Floats *rows, const Sample *sample, Pass *pass, Floats *slopes)
{
    pass_where_positive(&pass->outlook_slopes, &pass->outlook);
    slopes[ROW_OUTLOOK_BASE] += pass->outlook_slopes;
    for (int i = 0; i < ROLE_COUNT * THREATS_WEIGHED; i++)
        slopes[sample->threat_rows[i]] += pass->outlook_slopes;
    for (int lane = 0; lane < LANES; lane++) {
        for (int role = 0; role < ROLE_COUNT; role++) {
            int row = ROWS_OUTLOOK + lane * ROLE_COUNT + role;
            slopes[row] += pass->board[role] * pass->outlook_slopes[lane];
            pass->board_slopes[role] += rows[row] * pass->outlook_slopes[lane];
        }
    }
}

static void learn_embeddings(const Sample *sample, const SampleCell *cells, const Pass *pass,
                             Model *slopes)
{
    for (int role = 0; role < ROLE_COUNT; role++) {
        Floats shared = pass->board_slopes[role] / (float)FEATURE_DIVISOR;
        for (int i = 0; i < sample->cell_count; i++) {
            Floats slope = shared + pass->focus[role] * pass->urgency_slopes[i];
            pass_where_positive(&slope, &pass->cells[i][role]);
            slopes->embeddings[cells[i].kinds[role]][0] += slope;
            slopes->embeddings[cells[i].kinds[!role]][1] += slope;
        }
    }
}

Prediction gradient_add(const Model *model, const Sample *sample, const SampleCell *cells,
                        Model *slopes)
{
    Pass pass;
    find_features(model, sample, cells, &pass);
    find_outlook(model->rows, sample, &pass);
    find_focus(model->rows, &pass);

    Prediction prediction = {.points = learn_worth(model->rows, sample, &pass, slopes->rows)};
    memset(pass.urgency_slopes, 0, sizeof pass.urgency_slopes);
    if (sample->best_move != NO_CELL) {
        prediction.best_move_chance = compare_urgencies(model->rows, sample, cells, &pass);
        learn_focus(model->rows, sample, cells, &pass, slopes->rows);
    }
    learn_outlook(model->rows, sample, &pass, slopes->rows);
    learn_embeddings(sample, cells, &pass, slopes);
    return prediction;
}
