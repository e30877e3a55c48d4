#include "unit.h"

#include "game/clocks.h"

#include <string.h>

static Snapshot game_between_people(void)
{
    Snapshot game = {.id = 1, .round = 1, .phase = PHASE_PLAYING, .to_move = MARK_X};
    game.players[MARK_X] = game.players[MARK_O] = (Player){.seated = true, .connected = true};
    return game;
}

static Snapshot game_with_clock(uint32_t base_ms, uint32_t left_ms)
{
    Snapshot game = game_between_people();
    game.clock.base_ms = game.players[MARK_O].time_left_ms = base_ms;
    game.players[MARK_X].time_left_ms = left_ms;
    return game;
}

static Snapshot game_with_patience(uint32_t seconds)
{
    Snapshot game = game_between_people();
    game.stall_after_seconds = game.stall_in_seconds = seconds;
    return game;
}

TEST(only_the_movers_clock_runs_and_it_stops_at_zero)
{
    Snapshot game = game_with_clock(180000, 61500);
    assert_int_equal(countdowns_after(&game, 0).clock_seconds[MARK_X], 62);
    assert_int_equal(countdowns_after(&game, 500).clock_seconds[MARK_X], 61);
    assert_int_equal(countdowns_after(&game, 61499).clock_seconds[MARK_X], 1);
    assert_int_equal(countdowns_after(&game, 99000).clock_seconds[MARK_X], 0);
    assert_int_equal(countdowns_after(&game, 99000).clock_seconds[MARK_O], 180);
    game.phase = PHASE_OVER;
    assert_int_equal(countdowns_after(&game, 99000).clock_seconds[MARK_X], 62);
}

TEST(time_is_short_at_ten_seconds_or_a_third)
{
    Snapshot game = game_with_clock(180000, 180000);
    assert_false(countdowns_after(&game, 169999).is_short_of_time);
    assert_true(countdowns_after(&game, 170000).is_short_of_time);
    game = game_with_clock(6000, 6000);
    assert_false(countdowns_after(&game, 3999).is_short_of_time);
    assert_true(countdowns_after(&game, 4000).is_short_of_time);
    game = game_between_people();
    assert_false(countdowns_after(&game, 0).is_short_of_time);
}

TEST(stalling_is_warned_of_a_minute_before_or_half_way)
{
    Snapshot game = game_with_patience(600);
    assert_int_equal(countdowns_after(&game, 539999).stall, STALL_NONE);
    assert_int_equal(countdowns_after(&game, 540000).stall, STALL_NEAR);
    assert_int_equal(countdowns_after(&game, 540000).stall_seconds, 60);
    assert_int_equal(countdowns_after(&game, 599999).stall, STALL_NEAR);
    assert_int_equal(countdowns_after(&game, 600000).stall, STALL_CLAIMABLE);
    game = game_with_patience(10);
    assert_int_equal(countdowns_after(&game, 4999).stall, STALL_NONE);
    assert_int_equal(countdowns_after(&game, 5000).stall, STALL_NEAR);
    game = game_with_patience(0);
    assert_int_equal(countdowns_after(&game, 600000).stall, STALL_NONE);
}

static bool are_equal(Countdowns one, Countdowns other)
{
    return memcmp(one.clock_seconds, other.clock_seconds, sizeof one.clock_seconds) == 0 &&
           one.is_short_of_time == other.is_short_of_time &&
           one.claim_seconds == other.claim_seconds && one.stall == other.stall &&
           one.stall_seconds == other.stall_seconds;
}

// Returns how often a timer wakes, after checking each millisecond against what it was promised.
static int count_wakings(const Snapshot *game)
{
    int wakings = 0;
    int64_t due_ms = countdowns_next_change_ms(game, 0);
    for (int64_t ms = 1; ms < 200000; ms++) {
        bool changed = !are_equal(countdowns_after(game, ms - 1), countdowns_after(game, ms));
        assert_int_equal(changed, ms == due_ms);
        if (changed) {
            wakings++;
            due_ms = ms + countdowns_next_change_ms(game, ms);
        }
    }
    return wakings;
}

TEST(the_timer_wakes_for_each_change_and_for_nothing_else)
{
    Snapshot game = game_between_people();
    assert_int_equal(count_wakings(&game), 0);
    game = game_with_patience(150);
    assert_int_equal(count_wakings(&game), 61);
    game = game_with_clock(60000, 12345);
    assert_int_equal(count_wakings(&game), 13);
    game.players[MARK_O].connected = false;
    game.claim_in_seconds = 30;
    assert_int_equal(count_wakings(&game), 13 + 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_movers_clock_runs_and_it_stops_at_zero),
        cmocka_unit_test(time_is_short_at_ten_seconds_or_a_third),
        cmocka_unit_test(stalling_is_warned_of_a_minute_before_or_half_way),
        cmocka_unit_test(the_timer_wakes_for_each_change_and_for_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
