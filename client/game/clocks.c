#include "game/clocks.h"

#include "clock.h"
#include "numbers.h"

#include <limits.h>

// Each warning comes so long before the end, unless that is too much of the whole.
enum { STALL_WARNING_MS = 60000, CLOCK_WARNING_MS = 10000, ABORT_WARNING_MS = 10000 };

static int in_seconds(int64_t ms)
{
    return (int)at_most(clock_seconds_rounded_up(ms), INT_MAX);
}

static bool clock_runs(const Snapshot *game)
{
    return snapshot_has_clock(game) && game->phase == PHASE_PLAYING && !game->clock_stopped;
}

static int64_t clock_left_ms(const Snapshot *game, Mark mark, int64_t elapsed_ms)
{
    if (!snapshot_has_clock(game))
        return 0;
    bool runs = clock_runs(game) && game->to_move == mark;
    return game->players[mark].time_left_ms - (runs ? elapsed_ms : 0);
}

static int64_t claim_left_ms(const Snapshot *game, int64_t elapsed_ms)
{
    bool runs = game->phase == PHASE_PLAYING && snapshot_absentee(game) != MARK_NONE;
    return runs ? game->claim_in_seconds * SECOND_MS - elapsed_ms : 0;
}

static int64_t abort_left_ms(const Snapshot *game, int64_t elapsed_ms)
{
    return game->phase == PHASE_PLAYING ? game->abort_in_ms - elapsed_ms : 0;
}

static bool can_stall(const Snapshot *game)
{
    return game->phase == PHASE_PLAYING && game->stall_after_seconds > 0;
}

static int64_t stall_left_ms(const Snapshot *game, int64_t elapsed_ms)
{
    return can_stall(game) ? game->stall_in_seconds * SECOND_MS - elapsed_ms : 0;
}

static int64_t stall_warning_ms(const Snapshot *game)
{
    return at_most(game->stall_after_seconds * SECOND_MS / 2, STALL_WARNING_MS);
}

Countdowns countdowns_after(const Snapshot *game, int64_t elapsed_ms)
{
    Countdowns now = {.claim_seconds = in_seconds(claim_left_ms(game, elapsed_ms)),
                      .abort_seconds = in_seconds(abort_left_ms(game, elapsed_ms))};
    now.is_abort_near = now.abort_seconds * SECOND_MS <= ABORT_WARNING_MS;
    for (Mark mark = MARK_X; mark <= MARK_O; mark++)
        now.clock_seconds[mark] = in_seconds(clock_left_ms(game, mark, elapsed_ms));
    now.is_short_of_time =
        clock_runs(game) && now.clock_seconds[game->to_move] * SECOND_MS <=
                                at_most(game->clock.base_ms / 3, CLOCK_WARNING_MS);

    int64_t stall_ms = stall_left_ms(game, elapsed_ms);
    if (can_stall(game) && stall_ms <= stall_warning_ms(game)) {
        now.stall = stall_ms > 0 ? STALL_NEAR : STALL_CLAIMABLE;
        now.stall_seconds = in_seconds(stall_ms);
    }
    return now;
}

static int64_t until_next_second(int64_t left_ms)
{
    return left_ms > 0 ? (left_ms - 1) % SECOND_MS + 1 : 0;
}

static int64_t sooner(int64_t one, int64_t other)
{
    return one == 0 || (other != 0 && other < one) ? other : one;
}

int64_t countdowns_next_change_ms(const Snapshot *game, int64_t elapsed_ms)
{
    if (game->phase != PHASE_PLAYING)
        return 0;
    int64_t stall_ms = stall_left_ms(game, elapsed_ms);
    int64_t until_warning = stall_ms - stall_warning_ms(game);
    int64_t next = until_warning > 0 ? until_warning : until_next_second(stall_ms);
    next = sooner(next, until_next_second(claim_left_ms(game, elapsed_ms)));
    next = sooner(next, until_next_second(abort_left_ms(game, elapsed_ms)));
    int64_t running_ms = clock_runs(game) ? clock_left_ms(game, game->to_move, elapsed_ms) : 0;
    return sooner(next, until_next_second(running_ms));
}
