#include "evaluation.h"
#include "moves.h"
#include "positions.h"
#include "unit.h"

#define MIDDLE_GAME "h8 i9 j7 i7 i8 g8 j9"

static Position position;

static int score_of(const Board *board)
{
    position_load(&position, board);
    return evaluate(&position);
}

TEST(every_kind_has_one_sorted_pattern)
{
    const PatternTable *table = &position.pattern_table;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        Pattern sorted = table->sorted[kind];
        assert_int_equal(pattern_info_kind(table->info[sorted]), kind);
        assert_int_equal(kind >= FIRST_KIND_WITH_TWO, pattern_shape(sorted, 0) >= SHAPE_TWO);
        Pattern rotated =
            pattern_with((Pattern)(sorted << SHAPE_BITS), 0, pattern_shape(sorted, 3));
        assert_int_equal(table->info[rotated], table->info[sorted]);
    }
}

TEST(vector_arithmetic_agrees_with_plain_arithmetic)
{
    Random random = {1};
    Row a;
    Row b;
    int expected = 0;
    for (int lane = 0; lane < LANES; lane++) {
        a.lanes[lane] = (int16_t)(random_below(&random, 2001) - 1000);
        b.lanes[lane] = (int16_t)(random_below(&random, 2001) - 1000);
        int difference = a.lanes[lane] - b.lanes[lane];
        expected += (difference > 0 ? difference : 0) * (a.lanes[lane] + b.lanes[lane]);
    }
    Sums sums = sums_add_products((Sums){0}, row_relu(row_subtract(a, b)), row_add(a, b));
    assert_int_equal(sums_total(sums), expected);
}

// Hashes the value and the policy of each position on a random walk of moves and undos.
static uint64_t hash_of_walk(Rules rules)
{
    Board board = position_after(rules, "d4 e5");
    position_load(&position, &board);
    Random random = {1};
    Random hash = {0};
    for (int step = 0; step < 300; step++) {
        CellList cells;
        cell_set_list(&position.totals.empty, &cells);
        int priorities[BOARD_MAX_CELLS];
        evaluate_moves(&position, &cells, priorities);
        random_absorb(&hash, (uint64_t)evaluate(&position));
        for (int i = 0; i < cells.count; i++)
            random_absorb(&hash, (uint64_t)priorities[i]);

        int cell = cells.cells[random_below(&random, cells.count)];
        if (position.ply > 30 || position_threat(&position, cell, position.side) == THREAT_FIVE ||
            (position.ply > 0 && random_below(&random, 3) == 0))
            position_undo(&position);
        else
            position_play(&position, cell);
    }
    return random_next(&hash);
}

// The constants are from x86-64. They change with the weights, but never with the processor.
TEST(every_instruction_set_gives_the_same_numbers)
{
    for (int avx2 = 0; avx2 <= processor_has_avx2(); avx2++) {
        position.uses_avx2 = avx2;
        assert_int_equal(hash_of_walk(GOMOKU), 0x60741dc9b1d18a21);
        assert_int_equal(hash_of_walk((Rules){9, 8, 4, true, false}), 0xeb99410c7fa8b461);
    }
}

// The sums are of ReLUs, so one that is negative has overflowed.
TEST(a_crowded_board_overflows_no_sum)
{
    Random random = {1};
    for (int game = 0; game < 20; game++) {
        Board board;
        board_init(&board, (Rules){BOARD_MAX_SIDE, BOARD_MAX_SIDE, 5 + game % 2, false, false});
        while (!board_is_over(&board)) {
            score_of(&board);
            for (int row = 0; row < POOLED_ROWS; row++)
                for (int lane = 0; lane < LANES; lane++)
                    assert_true(position.accumulator.pooled[row].lanes[lane] >= 0);
            CellList cells;
            board_legal_moves(&board, &cells);
            board_play(&board, cells.cells[random_below(&random, cells.count)]);
        }
    }
}

TEST(a_reflection_is_worth_the_same)
{
    Board board = position_after(GOMOKU, MIDDLE_GAME);
    Board reflected;
    board_init(&reflected, GOMOKU);
    for (int i = 0; i < board.move_count; i++)
        board_play(&reflected, board.moves[i] % 15 * 15 + board.moves[i] / 15);
    int score = score_of(&board);
    assert_int_equal(score_of(&reflected), score);
}

TEST(empty_space_far_from_the_marks_counts_for_nothing)
{
    Board small = position_after((Rules){18, 18, 5, false, false}, "i9 j9 i10");
    Board large = position_after((Rules){19, 19, 5, false, false}, "i9 j9 i10");
    int score = score_of(&small);
    assert_int_equal(score_of(&large), score);
}

TEST(marks_that_work_together_are_worth_more_than_scattered_ones)
{
    Board board = position_after(GOMOKU, "h8 a1 i8 o1 h9 a15");
    assert_true(score_of(&board) > SCORE_PER_LOGIT);
    board = position_after(GOMOKU, "a1 h8 o1 i8 a15 h9");
    assert_true(score_of(&board) < -SCORE_PER_LOGIT);
}

TEST(features_catch_up_over_several_moves_and_undos)
{
    Board board = position_after(GOMOKU, MIDDLE_GAME);
    int expected = score_of(&board);
    Board start = position_after(GOMOKU, "h8 i9");
    int at_start = score_of(&start);
    for (int i = start.move_count; i < board.move_count; i++)
        position_play(&position, board.moves[i]);
    assert_int_equal(evaluate(&position), expected);
    while (position.ply > 0)
        position_undo(&position);
    assert_int_equal(evaluate(&position), at_start);
}

TEST(a_queue_hands_out_every_move_once_most_urgent_first)
{
    Board board = position_after(GOMOKU, MIDDLE_GAME);
    position_load(&position, &board);
    CellSet left = position.totals.empty;
    MoveQueue queue;
    moves_queue(&queue, &position, &left, &(History){0});
    int count = 0;
    int priority = INT32_MAX;
    for (Move move; moves_next(&queue, &move); count++) {
        assert_true(cell_set_has(&left, move.cell) && move.priority <= priority);
        cell_set_remove(&left, move.cell);
        priority = move.priority;
    }
    assert_int_equal(count, rules_cell_count(GOMOKU) - board.move_count);
}

TEST(a_key_tells_the_rules_apart_but_not_the_root)
{
    const Rules rules[] = {GOMOKU,
                           EXACT_FIVE,
                           {15, 15, 6, false, false},
                           {15, 16, 5, false, false},
                           {16, 15, 5, false, false}};
    uint64_t keys[sizeof rules / sizeof *rules];
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        Board board = position_after(rules[i], "a1");
        position_load(&position, &board);
        keys[i] = position_key_after(&position, 1);
        board_play(&board, 1);
        position_load(&position, &board);
        assert_int_equal(position.totals.key, keys[i]);
        for (size_t earlier = 0; earlier < i; earlier++)
            assert_int_not_equal(keys[earlier], keys[i]);
    }
}

int main(void)
{
    evaluation_init(&position);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_has_one_sorted_pattern),
        cmocka_unit_test(vector_arithmetic_agrees_with_plain_arithmetic),
        cmocka_unit_test(every_instruction_set_gives_the_same_numbers),
        cmocka_unit_test(a_crowded_board_overflows_no_sum),
        cmocka_unit_test(a_reflection_is_worth_the_same),
        cmocka_unit_test(empty_space_far_from_the_marks_counts_for_nothing),
        cmocka_unit_test(marks_that_work_together_are_worth_more_than_scattered_ones),
        cmocka_unit_test(features_catch_up_over_several_moves_and_undos),
        cmocka_unit_test(a_queue_hands_out_every_move_once_most_urgent_first),
        cmocka_unit_test(a_key_tells_the_rules_apart_but_not_the_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
