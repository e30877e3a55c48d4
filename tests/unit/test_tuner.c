#include "evaluation.h"
#include "logistic.h"
#include "moves.h"
#include "positions.h"
#include "training.h"
#include "unit.h"
#include "weights_file.h"

#include <errno.h>
#include <math.h>
#include <string.h>

static SearchState *search;
static Model model;
static Model gradients;

// One game of the engine's, with its weights in the model.
static Samples sample_game(Game *game)
{
    for (int row = 0; row < ROW_COUNT; row++)
        for (int lane = 0; lane < LANES; lane++)
            model.rows[row][lane] = (float)WEIGHTS[row].lanes[lane] / WEIGHT_ONE;
    model_embed(&model, &search->position.pattern_table);
    selfplay(search, GOMOKU, 300, 0, (Random){3}, game);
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

// The engine's dense layers round down, which on average takes half a unit off their outputs.
static void lower_by_half_a_unit(int first_row, int end_row)
{
    for (int row = first_row; row < end_row; row++)
        for (int lane = 0; lane < LANES; lane++)
            model.rows[row][lane] -= 0.5F / WEIGHT_ONE;
}

TEST(the_tuner_and_the_engine_run_the_same_network)
{
    Game game;
    Samples samples = sample_game(&game);
    lower_by_half_a_unit(ROWS_HIDDEN_BIAS, ROWS_THREATS);
    lower_by_half_a_unit(ROWS_POLICY_BIAS, ROWS_POLICY);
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

static float loss_of(const Samples *samples, size_t index)
{
    model_embed(&model, &search->position.pattern_table);
    Prediction prediction = predict(samples, index);
    float points = samples->items[index].points;
    return -points * logf(prediction.points) - (1 - points) * logf(1 - prediction.points) -
           POLICY_LOSS_WEIGHT * logf(prediction.best_move_chance);
}

// A small step up the gradient of one part must raise the loss by as much as the gradient says.
TEST(the_gradient_of_each_part_is_the_slope_of_the_loss)
{
    static const int PARTS[] = {ROWS_BEST_TWO,  ROWS_THIRD,        ROWS_SEGMENTS,    ROWS_SHAPES,
                                ROW_LINE_BIAS,  ROWS_HIDDEN,       ROWS_HIDDEN_BIAS, ROWS_THREATS,
                                ROWS_VALUE,     ROWS_LINEAR_VALUE, ROWS_POLICY_BIAS, ROWS_POLICY,
                                ROWS_FOLLOW_UP, ROW_COUNT};
    static float gradient[ROW_COUNT][LANES];
    const float rise = 0.002F;
    Game game;
    Samples samples = sample_game(&game);
    for (int row = 0; row < ROWS_HIDDEN; row++) // off the kinks, where whole numbers often land
        for (int lane = 0; lane < LANES; lane++)
            model.rows[row][lane] += 0.3F / WEIGHT_ONE / 4;
    memset(&gradients, 0, sizeof gradients);
    loss_of(&samples, 2);
    gradient_gather(&gradients, &search->position.pattern_table);
    memcpy(gradient, gradients.rows, sizeof gradient);

    for (const int *part = PARTS; *part != ROW_COUNT; part++) {
        float squares = 0;
        for (int row = part[0]; row < part[1]; row++)
            for (int lane = 0; lane < LANES; lane++)
                squares += gradient[row][lane] * gradient[row][lane];
        float losses[2];
        const float steps[] = {1, -2, 1};
        for (int i = 0; i < 3; i++) {
            for (int row = part[0]; row < part[1]; row++)
                for (int lane = 0; lane < LANES; lane++)
                    model.rows[row][lane] += gradient[row][lane] * (steps[i] * rise / squares);
            if (i < 2)
                losses[i] = loss_of(&samples, 2);
        }
        assert_float_equal((losses[0] - losses[1]) / 2, rise, rise / 4);
    }
    samples_free(&samples);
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

TEST(a_file_that_cannot_be_written_is_reported)
{
    assert_false(weights_file_write("/dev/null/weights.c", WEIGHTS));
    assert_int_equal(errno, ENOTDIR);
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
        cmocka_unit_test(a_file_that_cannot_be_written_is_reported),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    search_free(search);
    return failed;
}
