#include "evaluation.h"
#include "logistic.h"
#include "moves.h"
#include "positions.h"
#include "training.h"
#include "unit.h"

#include <math.h>
#include <string.h>

enum { SEEDS = 8, SAMPLE = 2 }; // the games, and the position in each whose gradient is checked

static SearchState *search;
static Model model;
static Model gradients;

// One game of the engine's, with its weights in the model.
static Samples sample_game(uint64_t seed, Game *game)
{
    for (int row = 0; row < ROW_COUNT; row++)
        for (int lane = 0; lane < LANES; lane++)
            model.rows[row][lane] = (float)WEIGHTS[row].lanes[lane] / WEIGHT_ONE;
    model_embed(&model, &search->position.pattern_table);
    selfplay(search, GOMOKU, 300, 0, (Random){seed}, game);
    Samples samples = {0};
    assert_true(samples_reserve(&samples, 1));
    samples_add_game(&samples, &search->position, game);
    assert_true(samples.count >= 5);
    return samples;
}

static Prediction predict(const Samples *samples, size_t index)
{
    return gradient_add(&model, &samples->items[index], &gradients);
}

static float engine_chance_of(int cell)
{
    CellSet cells;
    moves_candidates(&search->position, &cells);
    MoveQueue queue;
    moves_queue(&queue, &search->position, &cells, &(History){0});
    float total = 0;
    float own = 0;
    Move move;
    bool more = moves_next(&queue, &move);
    for (int top = move.priority; more; more = moves_next(&queue, &move)) {
        float odds = exponential((float)(move.priority - top) / PRIORITY_PER_LOGIT);
        total += odds;
        own = move.cell == cell ? odds : own;
    }
    return own / total;
}

static void compare_with_engine(uint64_t seed)
{
    Game game;
    Samples samples = sample_game(seed, &game);
    size_t index = 0;
    for (int ply = 0; ply < game.move_count; ply++) {
        if (game.results[ply].best == NO_CELL)
            continue;
        Board board;
        board_restore(&board, GOMOKU, game.moves, ply);
        position_load(&search->position, &board);
        Prediction prediction = predict(&samples, index);
        float points = logistic((float)evaluate(&search->position) / SCORE_PER_LOGIT);
        assert_float_equal(prediction.points, points, 0.02F);
        if (samples.items[index++].best_move != NO_CELL)
            assert_float_equal(prediction.best_move_chance,
                               engine_chance_of(game.results[ply].best), 0.03F);
    }
    assert_int_equal(index, samples.count);
    samples_free(&samples);
}

TEST(the_tuner_and_the_engine_run_the_same_network)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        compare_with_engine(seed);
}

static float loss_of(const Samples *samples, size_t index)
{
    model_embed(&model, &search->position.pattern_table);
    Prediction prediction = predict(samples, index);
    float points = samples->items[index].points;
    return -points * logf(prediction.points) - (1 - points) * logf(1 - prediction.points) -
           POLICY_LOSS_WEIGHT * logf(prediction.best_move_chance);
}

// A small step up the gradient of these rows must raise the loss by as much as the gradient says.
static void check_slope(const Samples *samples, float gradient[][LANES], int first_row, int end_row)
{
    const float rise = 0.0005F;
    float squares = 0;
    for (int row = first_row; row < end_row; row++)
        for (int lane = 0; lane < LANES; lane++)
            squares += gradient[row][lane] * gradient[row][lane];
    float losses[3];
    const float steps[] = {1, -2, 1}; // up, down, and back to the start
    for (int i = 0; i < 3; i++) {
        for (int row = first_row; row < end_row; row++)
            for (int lane = 0; lane < LANES; lane++)
                model.rows[row][lane] += gradient[row][lane] * (steps[i] * rise / squares);
        losses[i] = loss_of(samples, SAMPLE);
    }
    assert_float_equal((losses[0] - losses[1]) / 2, rise, rise / 4); // a step crosses some kinks
}

// Whole-numbered weights often put a ReLU's input at exactly zero, where it has no slope. The lines
// with no features all do so at once, so their bias moves the furthest.
static void move_off_the_kinks(void)
{
    for (int row = 0; row < ROWS_HIDDEN; row++)
        for (int lane = 0; lane < LANES; lane++)
            model.rows[row][lane] += (row == ROW_LINE_BIAS ? -0.5F : 0.075F) / WEIGHT_ONE;
}

TEST(the_gradient_of_each_part_is_the_slope_of_the_loss)
{
    static const int PARTS[] = {ROWS_BEST_TWO,  ROWS_THIRD,        ROWS_SEGMENTS,    ROWS_SHAPES,
                                ROW_LINE_BIAS,  ROWS_HIDDEN,       ROWS_HIDDEN_BIAS, ROWS_THREATS,
                                ROWS_VALUE,     ROWS_LINEAR_VALUE, ROWS_POLICY_BIAS, ROWS_POLICY,
                                ROWS_FOLLOW_UP, ROW_COUNT};
    static float gradient[ROW_COUNT][LANES];
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Game game;
        Samples samples = sample_game(seed, &game);
        // A target that the network already meets leaves too little slope to measure.
        samples.items[SAMPLE].points = samples.items[SAMPLE].points < 0.5F ? 1 : 0;
        move_off_the_kinks();
        memset(&gradients, 0, sizeof gradients);
        loss_of(&samples, SAMPLE);
        gradient_gather(&gradients, &search->position.pattern_table);
        memcpy(gradient, gradients.rows, sizeof gradient);
        for (const int *part = PARTS; *part != ROW_COUNT; part++)
            check_slope(&samples, gradient, part[0], part[1]);
        samples_free(&samples);
    }
}

static FitQuality train(uint64_t seed, int epochs, Row weights[ROW_COUNT])
{
    Training *training = training_new(seed);
    FitQuality quality;
    assert_true(training_run_generation(training, (Generation){4, 100, 4, 1}, &quality));
    assert_true(training_run_generation(training, (Generation){4, 100, 6, epochs}, &quality));
    memcpy(weights, training_weights(training), ROW_COUNT * sizeof *weights);
    training_free(training);
    return quality;
}

TEST(training_learns_and_repeats_with_its_seed)
{
    static Row first[ROW_COUNT];
    static Row second[ROW_COUNT];
    FitQuality brief = train(1, 1, first);
    train(1, 1, second);
    assert_memory_equal(first, second, sizeof first);
    train(2, 1, second);
    assert_memory_not_equal(first, second, sizeof first);

    FitQuality longer = train(1, 40, second);
    assert_true(longer.squared_error < brief.squared_error);
    assert_true(longer.best_move_chance > brief.best_move_chance);
}

int main(void)
{
    search = search_new();
    if (search == NULL)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tuner_and_the_engine_run_the_same_network),
        cmocka_unit_test(the_gradient_of_each_part_is_the_slope_of_the_loss),
        cmocka_unit_test(training_learns_and_repeats_with_its_seed),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    search_free(search);
    return failed;
}
