#include "evaluation.h"
#include "positions.h"
#include "prover.h"
#include "searcher.h"
#include "searcher_state.h"
#include "solver.h"
#include "unit.h"

#define MIDDLE_GAME "h8 i9 j7 i7 i8 g8 j9"

static Analysis analyze(Searcher *searcher, const Board *board, uint64_t nodes)
{
    Analysis analysis;
    searcher_analyze(searcher, board, (Budget){.nodes = nodes}, &analysis);
    assert_well_formed(board, &analysis);
    return analysis;
}

static int move(Searcher *searcher, const Board *board, Level level, uint64_t nodes)
{
    int cell = searcher_move(searcher, board, level, (Random){1}, (Budget){.nodes = nodes});
    assert_int_equal(board_check_move(board, cell), MOVE_LEGAL);
    return cell;
}

TEST(analysis_agrees_with_brute_force_at_any_budget)
{
    Searcher *searcher = searcher_new();
    Random random = {4};
    for (int checked = 0; checked < 200;) {
        Board board = random_quiet_position(&random, random_rules(&random, 7), 8);
        if (rules_are_3x3(board.rules) || rules_cell_count(board.rules) - board.move_count > 10)
            continue;
        Analysis analysis = analyze(searcher, &board, 100000);
        assert_int_not_equal(analysis.verdict, VERDICT_UNKNOWN);
        assert_sound(&board, &analysis);
        Choice played = brute_force(&board, move(searcher, &board, LEVEL_MASTER, 100000));
        assert_int_equal(played.verdict, analysis.verdict);

        analysis = analyze(searcher, &board, (uint64_t)random_below(&random, 40));
        assert_sound(&board, &analysis);
        checked++;
    }
    searcher_free(searcher);
}

// Both sides follow the analysis.
static void assert_wins_within(Searcher *searcher, Board board, Mark winner, int plies)
{
    for (int ply = 0; ply < plies && !board_is_over(&board); ply++)
        board_play(&board, analyze(searcher, &board, 20000).choices[0].cell);
    assert_int_equal(board.winner, winner);
}

// These have too many live cells for the solver, so the proofs are those of the threat search.
TEST(a_win_claimed_on_a_big_board_can_be_played_out)
{
    Searcher *searcher = searcher_new();
    Random random = {5};
    int claims = 0;
    for (int i = 0; i < 30; i++) {
        Board board = random_quiet_position(&random, (Rules){12, 12, 5, i % 2 == 1, false}, 110);
        assert_false(solver_can_try(&board));
        Analysis analysis = analyze(searcher, &board, 5000);
        if (analysis.verdict != VERDICT_WIN)
            continue;
        assert_wins_within(searcher, board, board_turn(&board), analysis.choices[0].plies);
        claims++;
    }
    assert_true(claims >= 5);
    searcher_free(searcher);
}

TEST(a_quiet_gomoku_position_gets_no_verdict)
{
    Searcher *searcher = searcher_new();
    Board board = position_after(GOMOKU, "h8 i9");
    assert_int_equal(analyze(searcher, &board, 5000).verdict, VERDICT_UNKNOWN);
    searcher_free(searcher);
}

// X wins this round from early on, and the main search often sees that before the prover does.
TEST(an_analysis_without_a_verdict_uses_its_whole_budget)
{
    Searcher *searcher = searcher_new();
    Board board = position_after(GOMOKU, "e6 e7 i8 f8 g6 h8 h7 f5 g8 f7 f6 h6 i6 f9 i7 i9 h5");
    int open = 0;
    for (int ply = board.move_count; ply > 1; ply--) {
        board_rewind(&board, ply);
        if (analyze(searcher, &board, 4000).verdict != VERDICT_UNKNOWN)
            continue;
        assert_true(searcher->search->meter.nodes >= 4000);
        open++;
    }
    assert_true(open >= 4);
    searcher_free(searcher);
}

TEST(from_hard_up_the_levels_see_simple_tactics)
{
    static const struct {
        const char *moves;
        const char *either;
        const char *other;
    } CASES[] = {
        {"a1 a9 b1 b9 c1 c9 d1 d9", "e1", "e1"},               // a win before a block
        {"a1 g9 b1 h9 c1 i9 d1", "e1", "e1"},                  // a block before an open four
        {"g8 g3 h8 h3 i8 i3", "f8", "j8"},                     // an open four before a defence
        {"g8 a1 h8 o1 i8", "f8", "j8"},                        // an open three must be stopped
        {"e8 d8 f8 a1 g8 o1 h5 h4 h6 a15 h7 o15", "h8", "h8"}, // two fours at once
    };
    Searcher *searcher = searcher_new();
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Board board = position_after(GOMOKU, CASES[i].moves);
        for (Level level = LEVEL_HARD; level <= LEVEL_MASTER; level++) {
            int cell = move(searcher, &board, level, 20000);
            if (cell != cell_named(GOMOKU, CASES[i].other))
                assert_int_equal(cell, cell_named(GOMOKU, CASES[i].either));
        }
    }
    searcher_free(searcher);
}

TEST(an_overline_is_neither_sought_nor_feared_in_exact_five)
{
    Searcher *searcher = searcher_new();
    Board board = position_after(GOMOKU, "a1 g9 b1 h9 c1 i9 e1 o15 f1 a15");
    assert_int_equal(analyze(searcher, &board, 5000).verdict, VERDICT_WIN);
    board.rules = EXACT_FIVE;
    assert_int_equal(analyze(searcher, &board, 5000).verdict, VERDICT_UNKNOWN);

    board = position_after(EXACT_FIVE, "a1 g9 b1 h9 c1 i9 e1 o15 f1");
    for (Level level = LEVEL_HARD; level <= LEVEL_MASTER; level++) {
        int cell = move(searcher, &board, level, 5000);
        assert_true(cell == cell_named(GOMOKU, "f9") || cell == cell_named(GOMOKU, "j9"));
    }
    assert_int_not_equal(opponent_move(NULL, &board, LEVEL_CLASSIC, (Random){1}),
                         cell_named(GOMOKU, "d1"));
    searcher_free(searcher);
}

TEST(a_forced_move_takes_no_search)
{
    Searcher *searcher = searcher_new();
    Board board = position_after(GOMOKU, "a1 g9 b1 h9 c1 l12 d1");
    int calls_left = 100;
    Budget budget = {UINT64_MAX, stop_after_countdown, &calls_left};
    assert_int_equal(searcher_move(searcher, &board, LEVEL_MASTER, (Random){1}, budget), 4);
    assert_int_equal(calls_left, 100);
    searcher_free(searcher);
}

TEST(every_shape_and_budget_gives_a_legal_move)
{
    Searcher *searcher = searcher_new();
    Random random = {6};
    for (int i = 0; i < 60; i++) {
        Rules rules = random_rules(&random, BOARD_MAX_SIDE);
        if (rules_are_3x3(rules))
            continue;
        int empty = 1 + random_below(&random, rules_cell_count(rules));
        Board board = random_quiet_position(&random, rules, i % 4 ? empty : BOARD_MAX_CELLS);
        for (uint64_t nodes = 0; nodes <= 500; nodes += 500) {
            move(searcher, &board, LEVEL_HARD, nodes);
            move(searcher, &board, LEVEL_MASTER, nodes);
            analyze(searcher, &board, nodes);
        }
    }
    searcher_free(searcher);
}

// Gives the prover no time, and the main search so many looks at the clock.
static bool stop_all_but_the_main_search(void *checks, int percent)
{
    return percent < 50 || stop_after_countdown(checks, percent);
}

// As the daemon asks: with a clock, and no limit on the nodes.
static int timed_move(Searcher *searcher, const Board *board, int checks)
{
    Budget budget = {UINT64_MAX, stop_all_but_the_main_search, &checks};
    int cell = searcher_move(searcher, board, LEVEL_MASTER, (Random){1}, budget);
    assert_int_equal(board_check_move(board, cell), MOVE_LEGAL);
    return cell;
}

TEST(earlier_questions_do_not_change_an_answer)
{
    Searcher *used = searcher_new();
    Board board = position_after(GOMOKU, MIDDLE_GAME);
    for (int ply = 0; ply < 6 && !board_is_over(&board); ply++) {
        Searcher *fresh = searcher_new();
        Analysis expected = analyze(fresh, &board, 5000);
        searcher_free(fresh);
        fresh = searcher_new();
        int cell = move(fresh, &board, LEVEL_MASTER, 5000);
        searcher_free(fresh);

        move(used, &board, LEVEL_MASTER, 20000);
        Analysis analysis = analyze(used, &board, 5000);
        assert_same_analysis(&analysis, &expected);
        timed_move(used, &board, 20);
        assert_int_equal(move(used, &board, LEVEL_MASTER, 5000), cell);
        board_play(&board, cell);
    }
    searcher_free(used);
}

TEST(only_a_timed_search_builds_on_earlier_ones_and_no_other_erases_them)
{
    Searcher *searcher = searcher_new();
    SearchState *search = searcher->search;
    Board board = position_after(GOMOKU, "h8 i9 j7");
    board_play(&board, timed_move(searcher, &board, 20));
    position_load(&search->position, &board);
    uint64_t key = search->position.totals.key;

    move(searcher, &board, LEVEL_MASTER, 0);
    assert_int_equal(table_get(search->table, key).bound, BOUND_NONE);
    Board other = position_after(EXACT_FIVE, "h8 h9");
    analyze(searcher, &other, 5000);
    timed_move(searcher, &board, 0);
    assert_int_not_equal(table_get(search->table, key).bound, BOUND_NONE);
    searcher_free(searcher);
}

// Counts the polls of a clock that runs out after POLLS of them.
enum { POLLS = 400 };

static bool count_poll(void *context, int percent)
{
    int *polls = context;
    return ++*polls * WHOLE_BUDGET >= POLLS * percent;
}

static int polls_for_move(const char *moves)
{
    Searcher *searcher = searcher_new();
    Board board = position_after(GOMOKU, moves);
    int polls = 0;
    searcher_move(searcher, &board, LEVEL_MASTER, (Random){1},
                  (Budget){UINT64_MAX, count_poll, &polls});
    searcher_free(searcher);
    return polls;
}

TEST(master_answers_sooner_when_one_move_stands_out)
{
    // Of the two blocks, f8 also makes an open three.
    assert_in_range(polls_for_move("g8 f9 h8 f10 i8"), 1, POLLS / 3);
    assert_in_range(polls_for_move("h8 i9"), POLLS * 3 / 4, 2 * POLLS);
}

TEST(a_full_bucket_keeps_its_deepest_entries_until_they_age)
{
    TableBucket bucket = {0};
    Table table = {.buckets = &bucket, .bucket_count = 1};
    table_age(&table);
    table_store(&table, &(TableEntry){.key = 1, .bound = BOUND_EXACT, .depth = 100});
    table_store(&table, &(TableEntry){.key = 2, .bound = BOUND_EXACT, .depth = -5000});
    assert_true(table_get(&table, 2).depth < 0);
    for (uint64_t key = 3; key < 20; key++)
        table_store(&table, &(TableEntry){.key = key, .bound = BOUND_EXACT});
    assert_int_equal(table_get(&table, 1).depth, 100);
    assert_int_equal(table_get(&table, 2).bound, BOUND_NONE);

    for (uint64_t key = 20; key < 40; key++) {
        table_age(&table);
        table_store(&table, &(TableEntry){.key = key, .bound = BOUND_EXACT});
    }
    assert_int_equal(table_get(&table, 1).bound, BOUND_NONE);
}

static void remember_win(SearchState *search, uint64_t key)
{
    TableEntry win = {.key = key, .score = SCORE_WIN - 9, .bound = BOUND_EXACT, .depth = 1000};
    table_store(&search->timed, &win);
    table_store(&search->counted, &win);
}

// Whatever the main search left behind, here a win for the mover in every position near the root.
TEST(a_remembered_guess_is_never_a_proof)
{
    Searcher *searcher = searcher_new();
    Board board = position_after(GOMOKU, "h8 i9 j7");
    Analysis expected = analyze(searcher, &board, 5000);
    SearchState *search = searcher->search;
    remember_win(search, search->position.totals.key);
    for (int cell = 0; cell < rules_cell_count(GOMOKU); cell++)
        remember_win(search, position_key_after(&search->position, cell));

    search->meter = (Meter){.budget = {.nodes = 1000}};
    meter_start_stage(&search->meter, WHOLE_BUDGET);
    assert_int_equal(prover_find_win(search, ANY_WIN).verdict, VERDICT_UNKNOWN);
    Analysis analysis = analyze(searcher, &board, 5000);
    assert_same_analysis(&analysis, &expected);
    int calls_left = 50;
    searcher_analyze(searcher, &board, (Budget){UINT64_MAX, stop_after_countdown, &calls_left},
                     &analysis);
    assert_int_equal(analysis.verdict, VERDICT_UNKNOWN);
    searcher_free(searcher);
}

TEST(the_callback_stops_a_search)
{
    const Board boards[] = {position_after(GOMOKU, "h8 i9 j7"),
                            position_after((Rules){8, 8, 5, false, false}, "d4 e5")};
    Searcher *searcher = searcher_new();
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        int calls_left = 3;
        Budget budget = {UINT64_MAX, stop_after_countdown, &calls_left};
        int cell = searcher_move(searcher, &boards[i], LEVEL_MASTER, (Random){1}, budget);
        assert_int_equal(board_check_move(&boards[i], cell), MOVE_LEGAL);
        assert_true(calls_left < 0 && calls_left > -10);

        calls_left = 3;
        Analysis analysis;
        searcher_analyze(searcher, &boards[i], budget, &analysis);
        assert_well_formed(&boards[i], &analysis);
        assert_true(calls_left < 0 && calls_left > -10);
    }
    searcher_free(searcher);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(analysis_agrees_with_brute_force_at_any_budget),
        cmocka_unit_test(a_win_claimed_on_a_big_board_can_be_played_out),
        cmocka_unit_test(a_quiet_gomoku_position_gets_no_verdict),
        cmocka_unit_test(an_analysis_without_a_verdict_uses_its_whole_budget),
        cmocka_unit_test(from_hard_up_the_levels_see_simple_tactics),
        cmocka_unit_test(an_overline_is_neither_sought_nor_feared_in_exact_five),
        cmocka_unit_test(a_forced_move_takes_no_search),
        cmocka_unit_test(every_shape_and_budget_gives_a_legal_move),
        cmocka_unit_test(earlier_questions_do_not_change_an_answer),
        cmocka_unit_test(only_a_timed_search_builds_on_earlier_ones_and_no_other_erases_them),
        cmocka_unit_test(master_answers_sooner_when_one_move_stands_out),
        cmocka_unit_test(a_full_bucket_keeps_its_deepest_entries_until_they_age),
        cmocka_unit_test(a_remembered_guess_is_never_a_proof),
        cmocka_unit_test(the_callback_stops_a_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
