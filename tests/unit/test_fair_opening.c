#include "fair_opening.h"
#include "fair_opening_table.h"
#include "positions.h"
#include "searcher.h"
#include "unit.h"

static uint64_t hash_of(const Board *board)
{
    uint64_t hash = 0;
    for (int i = 0; i < board->move_count; i++)
        hash ^= random_mix(1 + 2 * (uint64_t)board->moves[i] + (uint64_t)i % 2);
    return hash;
}

TEST(a_seed_picks_one_of_many_openings)
{
    enum { SEEDS = 100 };
    uint64_t seen[SEEDS];
    int repeats = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Board board;
        Board again;
        assert_true(fair_opening(GOMOKU, seed, &board));
        assert_true(fair_opening(GOMOKU, seed, &again));
        assert_in_range(board.move_count, 3, FAIR_MAX_MARKS);
        seen[seed] = hash_of(&board);
        assert_int_equal(hash_of(&again), seen[seed]);
        for (uint64_t earlier = 0; earlier < seed; earlier++)
            repeats += seen[earlier] == seen[seed];
    }
    assert_in_range(repeats, 0, SEEDS / 4);
}

// Fails when new weights have made the table stale.
TEST(the_engine_finds_the_openings_balanced)
{
    const Rules rules[] = {GOMOKU, EXACT_FIVE, RENJU_RULES};
    Searcher *searcher = searcher_new();
    for (uint64_t seed = 0; seed < 45; seed++) {
        Board board;
        assert_true(fair_opening(rules[seed % 3], seed, &board));
        Analysis analysis;
        searcher_analyze(searcher, &board, (Budget){.nodes = 1000}, &analysis);
        assert_in_range(analysis.chance, 38, 62);
    }
    searcher_free(searcher);
}

TEST(other_boards_have_none)
{
    Board board;
    assert_false(fair_opening(TIC_TAC_TOE, 1, &board));
    assert_false(fair_opening((Rules){15, 19, 5, false, false}, 1, &board));
    assert_false(fair_opening((Rules){15, 15, 6, false, false}, 1, &board));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_picks_one_of_many_openings),
        cmocka_unit_test(the_engine_finds_the_openings_balanced),
        cmocka_unit_test(other_boards_have_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
