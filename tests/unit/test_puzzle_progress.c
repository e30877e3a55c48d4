#include "home.h"
#include "unit.h"

#include "paths.h"
#include "records/puzzle_progress.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const Rules GOMOKU = {.width = 15, .height = 15, .in_a_row = 5};
static PuzzleProgress progress;

static int set_up(void **state)
{
    (void)state;
    home_reset();
    puzzle_progress_begin(&progress, GOMOKU);
    return 0;
}

static bool save(uint32_t key, bool is_solved)
{
    PuzzleResult result = {.puzzle = {.key = key, .moves = {2, {224, 0}}},
                           .is_solved = is_solved,
                           .rating_after = progress.score.rating + (is_solved ? 25 : 0)};
    return puzzle_progress_save(&progress, &result, 2);
}

static void write_bytes(const char *bytes, size_t size)
{
    char path[PATH_MAX];
    assert_true(path_in_own_data(path, "puzzles/15x15-5"));
    FILE *file = fopen(path, "w");
    assert_true(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static void write_file(const char *text)
{
    write_bytes(text, strlen(text));
}

static void assert_stored(int rating, int attempted, int solved)
{
    assert_true(puzzle_progress_read(&progress, GOMOKU));
    assert_int_equal(progress.score.rating, rating);
    assert_int_equal(progress.score.attempted, attempted);
    assert_int_equal(progress.score.solved, solved);
}

// Players keep these files over upgrades, so the text is never edited.
TEST(format_1_is_read)
{
    write_file("score 725 20 15\nseen 7\nseen 4294967295\nmissed 7 23 1 112 113 97\n");
    assert_stored(725, 20, 15);
    assert_int_equal(progress.seen_count, 2);
    assert_int_equal(progress.seen[1], UINT32_MAX);
    assert_int_equal(progress.missed_count, 1);
    assert_memory_equal(&progress.missed[0], (&(MissedPuzzle){7, 23, 1, {3, {112, 113, 97}}}),
                        sizeof(MissedPuzzle));
}

TEST(a_damaged_line_costs_only_itself)
{
    write_file("seen x\n\xff\nscore 725 20 15\nscore 0 1 2\nmissed 1 2 0 225\nmissed 1 2 9 3\nseen "
               "8\nseen 9");
    assert_true(save(1, true));
    assert_stored(725, 21, 16); // the puzzle was posed for another rating
    assert_int_equal(progress.seen_count, 2);
    assert_int_equal(progress.missed_count, 0);
}

TEST(a_line_with_a_nul_costs_only_itself)
{
    static const char TEXT[] = "seen 7\0\nscore 725 20 15\n";
    write_bytes(TEXT, sizeof TEXT - 1);
    assert_stored(725, 20, 15);
    assert_int_equal(progress.seen_count, 0);
}

TEST(a_missed_puzzle_waits_until_it_is_solved)
{
    assert_true(save(1, false) && save(2, false) && save(1, false) && save(2, true));
    assert_stored(125, 4, 1);
    assert_int_equal(progress.missed_count, 1);
    assert_int_equal(progress.missed[0].key, 1);
    assert_int_equal(progress.missed[0].due, 8);
    assert_int_equal(progress.missed[0].moves.items[0], 224);
    puzzle_progress_add(&progress, &(PuzzleResult){.puzzle.key = 1, .is_repeat = true});
    assert_int_equal(progress.missed[0].due, 25);
}

TEST(the_lists_keep_their_newest)
{
    for (uint32_t key = 1; key <= 600; key++)
        puzzle_progress_add(&progress, &(PuzzleResult){.puzzle.key = key});
    assert_int_equal(progress.seen_count, MAX_SEEN_PUZZLES);
    assert_int_equal(progress.seen[0], 101);
    assert_int_equal(progress.missed[0].key, 601 - MAX_MISSED_PUZZLES);
}

TEST(a_full_list_loses_nothing_to_a_puzzle_that_it_has)
{
    for (uint32_t key = 1; key <= MAX_SEEN_PUZZLES; key++)
        puzzle_progress_add(&progress, &(PuzzleResult){.puzzle.key = key});
    puzzle_progress_add(&progress, &(PuzzleResult){.puzzle.key = MAX_SEEN_PUZZLES - 1});
    assert_int_equal(progress.seen_count, MAX_SEEN_PUZZLES);
    assert_int_equal(progress.missed_count, MAX_MISSED_PUZZLES);
}

TEST(a_missed_puzzle_comes_back_soon_though_the_score_is_lost)
{
    write_file("scare 725 300 225\nmissed 7 305 0 112\n");
    assert_stored(100, 0, 0);
    assert_int_equal(progress.missed[0].due, 20);
}

TEST(terminals_that_save_at_once_lose_nothing)
{
    enum { WRITERS = 4, EACH = 10 };
    for (uint32_t writer = 0; writer < WRITERS; writer++) {
        if (fork() != 0)
            continue;
        bool is_saved = true;
        for (uint32_t i = 0; i < EACH; i++)
            is_saved = is_saved && save(writer * EACH + i, true);
        _exit(!is_saved);
    }
    for (int status = 0; wait(&status) > 0;)
        assert_int_equal(status, 0);
    assert_true(puzzle_progress_read(&progress, GOMOKU));
    assert_int_equal(progress.score.solved, WRITERS * EACH);
    assert_int_equal(progress.seen_count, WRITERS * EACH);
}

static void save_to_a_full_disk(uint32_t key, bool is_solved)
{
    struct rlimit limit;
    assert_true(getrlimit(RLIMIT_FSIZE, &limit) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, limit.rlim_max}), 0);
    bool is_saved = save(key, is_solved);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
    assert_false(is_saved);
}

TEST(what_a_full_disk_refuses_is_saved_with_the_next_result)
{
    assert_true(save(1, true));
    save_to_a_full_disk(2, true);
    assert_true(save(3, true));
    assert_stored(175, 3, 3);
}

TEST(it_is_added_to_what_another_terminal_has_saved_since)
{
    for (int others = 1; others <= 3; others += 2) { // fewer than were refused, and more
        set_up(NULL);
        assert_true(save(1, false));
        save_to_a_full_disk(1, true);
        save_to_a_full_disk(2, false);
        PuzzleProgress own = progress;
        assert_stored(100, 1, 0);
        for (int i = 0; i < others; i++)
            assert_true(save(10 + (uint32_t)i, true));
        progress = own;
        assert_true(save(3, true));
        assert_stored(100 + 25 * others, 4 + others, 2 + others);
        assert_int_equal(progress.seen_count, 3 + others);
        assert_int_equal(progress.missed_count, 1);
        assert_int_equal(progress.missed[0].key, 2);
        assert_int_equal(progress.missed[0].due, 8 + others);
    }
}

TEST(each_board_has_its_own_up_to_the_limit)
{
    Rules boards[] = {GOMOKU, GOMOKU, {.width = 3, .height = 3, .in_a_row = 3}};
    boards[1].renju = true;
    for (size_t i = 0; i < 3; i++) {
        puzzle_progress_begin(&progress, boards[i]);
        assert_true(save(1, true));
        size_t count;
        PuzzleScore *scores = puzzle_progress_list(&count);
        assert_int_equal(count, i == 0 ? 1 : 2);
        assert_true(i != 1 ||
                    (rules_are_same(scores[1].rules, boards[1]) && scores[1].solved == 1));
        free(scores);
    }
}

#define CASE(name) cmocka_unit_test_setup(name, set_up)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(format_1_is_read),
        CASE(a_damaged_line_costs_only_itself),
        CASE(a_line_with_a_nul_costs_only_itself),
        CASE(a_missed_puzzle_waits_until_it_is_solved),
        CASE(the_lists_keep_their_newest),
        CASE(a_full_list_loses_nothing_to_a_puzzle_that_it_has),
        CASE(a_missed_puzzle_comes_back_soon_though_the_score_is_lost),
        CASE(terminals_that_save_at_once_lose_nothing),
        CASE(what_a_full_disk_refuses_is_saved_with_the_next_result),
        CASE(it_is_added_to_what_another_terminal_has_saved_since),
        CASE(each_board_has_its_own_up_to_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
