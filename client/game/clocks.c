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

// The milliseconds that are left of each countdown; not more than 0 if it is not running.
typedef struct {
    int64_t clock; // of the side to move
    int64_t claim;
    int64_t abort;
    int64_t stall;
    int64_t stall_warning;
} TimeLeft;

static TimeLeft time_left(const Snapshot *game, int64_t elapsed_ms)
{
    int64_t stall = game->stall_in_seconds * SECOND_MS - elapsed_ms;
    if (game->phase != PHASE_PLAYING)
        return (TimeLeft){0};
    return (TimeLeft){
        .clock = game->clock_stopped ? 0 : game->players[game->to_move].time_left_ms - elapsed_ms,
        .claim = snapshot_absentee(game) ? game->claim_in_seconds * SECOND_MS - elapsed_ms : 0,
        .abort = game->abort_in_ms - elapsed_ms,
        .stall = stall,
        .stall_warning =
            stall - at_most(game->stall_after_seconds * SECOND_MS / 2, STALL_WARNING_MS),
    };
}

Countdowns countdowns_after(const Snapshot *game, int64_t elapsed_ms)
{
    TimeLeft left = time_left(game, elapsed_ms);
    bool is_playing = game->phase == PHASE_PLAYING;
    Countdowns now = {.claim_seconds = in_seconds(left.claim),
                      .abort_seconds = in_seconds(left.abort),
                      .is_abort_near = left.abort <= ABORT_WARNING_MS};
    for (Mark mark = MARK_X; mark <= MARK_O && snapshot_has_clock(game); mark++)
        now.clock_seconds[mark] = in_seconds(game->players[mark].time_left_ms);
    if (is_playing && snapshot_has_clock(game) && !game->clock_stopped) {
        now.clock_seconds[game->to_move] = in_seconds(left.clock);
        now.is_short_of_time = in_seconds(left.clock) * SECOND_MS <=
                               at_most(game->clock.base_ms / 3, CLOCK_WARNING_MS);
    }
    if (is_playing && game->stall_after_seconds > 0 && left.stall_warning <= 0) {
        now.stall = left.stall > 0 ? STALL_NEAR : STALL_CLAIMABLE;
        now.stall_seconds = in_seconds(left.stall);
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
    TimeLeft left = time_left(game, elapsed_ms);
    int64_t next = left.stall_warning > 0 ? left.stall_warning : until_next_second(left.stall);
    next = sooner(next, until_next_second(left.claim));
    next = sooner(next, until_next_second(left.abort));
    return sooner(next, until_next_second(left.clock));
}
