#include "paths.h"
#include "records/history.h"
#include "unit.h"

#include <dlfcn.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char home[PATH_MAX];
static History history;

// As on macOS and FreeBSD, reading a file that is opened for appending starts at its end.
FILE *fopen(const char *filename, const char *modes)
{
    FILE *(*next)(const char *, const char *);
    *(void **)&next = dlsym(RTLD_NEXT, "fopen64");
    FILE *file = next(filename, modes);
    if (file && *modes == 'a')
        assert_int_equal(fseek(file, 0, SEEK_END), 0);
    return file;
}

static int make_home(__attribute__((unused)) void **state)
{
    const char *parent = getenv("TMPDIR");
    bool made = path_join(home, parent ? parent : "/tmp", "history-XXXXXX") && mkdtemp(home);
    return made ? setenv("XDG_DATA_HOME", home, 1) : -1;
}

static int remove_entry(const char *path, __attribute__((unused)) const struct stat *status,
                        __attribute__((unused)) int type, __attribute__((unused)) struct FTW *walk)
{
    return remove(path);
}

static int remove_home(__attribute__((unused)) void **state)
{
    history_free(&history);
    return nftw(home, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

static RoundKey key_of(uint32_t round)
{
    return history_key(7, (uint8_t[TOKEN_SIZE]){1}, round);
}

static Round round_of(int64_t ended_ms, Level level, Mark winner)
{
    return (Round){.facts = {.rules = {.width = 3, .height = 3, .in_a_row = 3},
                             .players[MARK_O].level = level,
                             .you = MARK_X,
                             .winner = winner,
                             .ending = winner == MARK_NONE ? ENDING_FULL_BOARD : ENDING_LINE,
                             .ended_ms = ended_ms},
                   .moves = {2, {4, 0}}};
}

static bool save(RoundKey key, int64_t ended_ms, Level level, Mark winner)
{
    Round round = round_of(ended_ms, level, winner);
    return history_save(key, &round);
}

static bool undo(RoundKey key, Mark winner)
{
    Round round = round_of(0, 4, winner);
    return history_remove(key, &round);
}

static Level suggestion_after_a_win(void)
{
    Snapshot game = {
        .rules = {.width = 3, .height = 3, .in_a_row = 3}, .you = MARK_X, .winner = MARK_X};
    game.players[MARK_O].level = LEVEL_CLASSIC;
    return history_suggest_level(&game);
}

static size_t count_rounds(void)
{
    history_free(&history);
    assert_true(history_read(&history));
    return history.count;
}

static const char *path_for(const char *name)
{
    static char path[PATH_MAX];
    char directory[PATH_MAX];
    assert_true(history_directory(directory) && path_join(path, directory, name));
    return path;
}

static void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

TEST(rounds_come_newest_first_with_a_score_for_each_level)
{
    assert_int_equal(count_rounds(), 0);
    assert_true(save(key_of(1), 20, 9, MARK_X) && save(key_of(2), 30, 9, MARK_NONE) &&
                save(key_of(3), 10, 12, MARK_O));
    assert_int_equal(count_rounds(), 3);
    for (int i = 0; i < 3; i++)
        assert_int_equal(history.rounds[i].facts.ended_ms, 30 - 10 * i);
    assert_memory_equal(&history.scores[9], (&(Score){.wins = 1, .draws = 1}), sizeof(Score));
    assert_memory_equal(&history.scores[12], &(Score){.losses = 1}, sizeof(Score));

    Record record;
    assert_true(history_load(history.rounds[0].file_name, &record));
    assert_int_equal(record.round.moves.items[0], 4);
}

TEST(a_round_is_kept_once)
{
    assert_true(save(key_of(1), 10, 4, MARK_O) && save(key_of(1), 20, 4, MARK_O));
    assert_int_equal(count_rounds(), 1);
    assert_int_equal(history.rounds[0].facts.ended_ms, 10);
    assert_true(undo(key_of(1), MARK_O) && undo(key_of(1), MARK_O));
    assert_int_equal(count_rounds(), 0);
}

TEST(another_ending_of_a_round_is_kept_beside_the_first)
{
    Round other_moves = round_of(30, 4, MARK_O);
    other_moves.moves.items[1] = 8;
    Round resigned = round_of(40, 4, MARK_O);
    resigned.facts.ending = ENDING_RESIGNATION;
    assert_true(save(key_of(1), 10, 4, MARK_O) && save(key_of(1), 20, 4, MARK_X));
    assert_true(history_save(key_of(1), &other_moves) && history_save(key_of(1), &resigned));
    assert_true(undo(key_of(1), MARK_NONE));
    assert_int_equal(count_rounds(), 4);
    assert_memory_equal(&history.scores[4], &(Score){.losses = 1}, sizeof(Score));
    assert_true(undo(key_of(1), MARK_X));
    assert_int_equal(count_rounds(), 3);
    assert_int_equal(history.rounds[1].facts.ended_ms, 30);
    assert_int_equal(history.rounds[2].facts.ended_ms, 10);
}

TEST(a_round_that_ends_twice_adds_to_a_streak_once)
{
    Round again = round_of(3, 4, MARK_X);
    again.moves.items[1] = 8;
    assert_true(save(key_of(1), 1, 4, MARK_X) && save(key_of(10), 2, 4, MARK_X));
    assert_true(history_save(key_of(1), &again));
    assert_int_equal(suggestion_after_a_win(), LEVEL_UNKNOWN);
    assert_int_equal(count_rounds(), 3);
    assert_int_equal(history.scores[4].wins, 2);
}

// Under another name, a round that an earlier release saved would be saved and listed again.
TEST(a_rounds_file_name_never_changes)
{
    assert_true(save(key_of(1), 10, 4, MARK_O));
    assert_int_equal(access(path_for("7-350d96c4-1-caaeda5e42cdbe6d.sgf"), F_OK), 0);
}

TEST(a_round_under_its_name_of_format_1_is_recognised)
{
    assert_true(path_make_directory(path_for("")));
    write_file(path_for(phrase("%s.sgf", key_of(1).text).text), "(;SZ[3]RE[W+]XT[5];B[bb];W[aa])");
    assert_true(save(key_of(1), 10, 4, MARK_O) && save(key_of(1), 20, 4, MARK_X));
    assert_int_equal(count_rounds(), 2);
    assert_true(undo(key_of(1), MARK_X));
    assert_int_equal(count_rounds(), 1);
    assert_int_equal(history.rounds[0].facts.ended_ms, 5);
    assert_true(undo(key_of(1), MARK_O));
    assert_int_equal(count_rounds(), 0);
}

TEST(an_undo_takes_its_round_out_of_a_streak)
{
    assert_true(save(key_of(1), 1, 4, MARK_X) && save(key_of(2), 2, 4, MARK_X));
    for (int i = 0; i < 50; i++)
        assert_true(save(key_of(3), 3, 4, MARK_O) && undo(key_of(3), MARK_O));
    assert_true(save(key_of(2), 2, 4, MARK_X));
    assert_int_equal(suggestion_after_a_win(), LEVEL_UNKNOWN);
    assert_true(save(key_of(3), 3, 4, MARK_X));
    assert_int_equal(suggestion_after_a_win(), LEVEL_HARD);
    assert_true(undo(key_of(3), MARK_X));
    assert_int_equal(suggestion_after_a_win(), LEVEL_UNKNOWN);
}

TEST(a_streak_is_found_without_listing_the_history_or_reading_older_rounds)
{
    assert_true(path_make_directory(path_for("")));
    write_file(path_for("old.sgf"), "(;SZ[3]XW[4]RE[B+]XS[B];B[bb])");
    int watcher = inotify_init1(IN_NONBLOCK);
    assert_true(inotify_add_watch(watcher, path_for(""), IN_OPEN) >= 0);
    for (uint32_t round = 1; round <= 3; round++)
        assert_true(save(key_of(round), round, 4, MARK_X));
    assert_int_equal(suggestion_after_a_win(), LEVEL_HARD);

    _Alignas(struct inotify_event) char events[4096];
    ssize_t size = read(watcher, events, sizeof events);
    assert_true(size > 0);
    for (const char *at = events; at < events + size;) {
        const struct inotify_event *event = (const void *)at;
        assert_false(event->mask & IN_ISDIR);
        assert_string_not_equal(event->name, "old.sgf");
        at += sizeof *event + event->len;
    }
    close(watcher);
}

TEST(a_streak_counts_the_rounds_of_terminals_that_finish_at_once)
{
    for (uint32_t round = 1; round <= 3; round++) {
        pid_t child = fork();
        assert_true(child >= 0);
        if (child == 0)
            _exit(save(key_of(round), round, 4, MARK_X) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    for (int status = 0; wait(&status) > 0;)
        assert_int_equal(status, 0);
    assert_int_equal(suggestion_after_a_win(), LEVEL_HARD);
}

TEST(the_same_id_on_another_daemon_is_another_round)
{
    assert_true(save(key_of(1), 10, 4, MARK_O));
    assert_true(save(history_key(7, (uint8_t[TOKEN_SIZE]){2}, 1), 20, 4, MARK_O));
    assert_int_equal(count_rounds(), 2);
}

TEST(nobody_sees_half_a_record_while_several_write)
{
    enum { WRITERS = 4, EACH = 10 };
    for (uint32_t writer = 0; writer < WRITERS; writer++) {
        pid_t child = fork();
        assert_true(child >= 0);
        if (child > 0)
            continue;
        for (uint32_t i = 0; i < EACH; i++)
            if (!save(key_of(writer * EACH + i), 1, 4, MARK_X))
                _exit(EXIT_FAILURE);
        _exit(EXIT_SUCCESS);
    }
    for (int running = WRITERS, status = 0; running > 0;) {
        count_rounds();
        assert_int_equal(history.damaged, 0);
        running -= waitpid(-1, &status, WNOHANG) > 0;
        assert_int_equal(status, 0);
    }
    assert_int_equal(count_rounds(), WRITERS * EACH);
}

TEST(a_damaged_record_hides_no_other)
{
    assert_true(save(key_of(1), 10, 4, MARK_X));
    write_file(path_for("cut.sgf"), "(;SZ[3];B[bb");
    write_file(path_for(".partial-abcdef"), "(;SZ[3];B[bb");
    assert_int_equal(count_rounds(), 1);
    assert_int_equal(history.damaged, 1);
    assert_non_null(strstr(history.damage.text, "cut.sgf: line 1, column 9: the file ends"));

    assert_int_equal(mkfifo(path_for("pipe.sgf"), S_IRWXU), 0);
    assert_int_equal(mkdir(path_for("folder.sgf"), S_IRWXU), 0);
    assert_int_equal(count_rounds(), 1);
    assert_int_equal(history.damaged, 3);
}

TEST(reading_again_opens_only_the_new_files)
{
    assert_true(path_make_directory(path_for("")));
    write_file(path_for("old.sgf"), "(;SZ[3]XW[4]RE[B+]XS[B]XT[1];B[bb])");
    assert_true(save(key_of(1), 10, 4, MARK_O));
    assert_int_equal(count_rounds(), 2);
    write_file(path_for("old.sgf"), "this would be damaged");
    assert_true(undo(key_of(1), MARK_O) && save(key_of(2), 20, 4, MARK_NONE));
    assert_true(history_read(&history));
    assert_int_equal(history.count, 2);
    assert_int_equal(history.rounds[1].move_count, 1);
    assert_memory_equal(&history.scores[4], (&(Score){.wins = 1, .draws = 1}), sizeof(Score));
}

TEST(trimming_keeps_the_newest)
{
    assert_true(history_trim(2));
    for (uint32_t round = 1; round <= 12; round++)
        assert_true(save(key_of(round), round, 4, MARK_X) && history_trim(2));
    assert_int_equal(count_rounds(), 2);
    assert_int_equal(history.rounds[1].facts.ended_ms, 11);
}

int main(void)
{
#define IN_A_HOME(test) cmocka_unit_test_setup_teardown(test, make_home, remove_home)
    const struct CMUnitTest tests[] = {
        IN_A_HOME(rounds_come_newest_first_with_a_score_for_each_level),
        IN_A_HOME(a_round_is_kept_once),
        IN_A_HOME(another_ending_of_a_round_is_kept_beside_the_first),
        IN_A_HOME(a_round_that_ends_twice_adds_to_a_streak_once),
        IN_A_HOME(a_rounds_file_name_never_changes),
        IN_A_HOME(a_round_under_its_name_of_format_1_is_recognised),
        IN_A_HOME(an_undo_takes_its_round_out_of_a_streak),
        IN_A_HOME(a_streak_is_found_without_listing_the_history_or_reading_older_rounds),
        IN_A_HOME(a_streak_counts_the_rounds_of_terminals_that_finish_at_once),
        IN_A_HOME(the_same_id_on_another_daemon_is_another_round),
        IN_A_HOME(nobody_sees_half_a_record_while_several_write),
        IN_A_HOME(a_damaged_record_hides_no_other),
        IN_A_HOME(reading_again_opens_only_the_new_files),
        IN_A_HOME(trimming_keeps_the_newest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
