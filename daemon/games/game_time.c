#include "game_time.h"

#include "numbers.h"

enum {
    LATE_MS = 250, // less than this is ordinary scheduling delay
    OUTAGE_MS = 1000,
};

bool game_time_advance(GameTime *time, int64_t monotonic, int64_t due)
{
    int64_t elapsed = monotonic - time->monotonic;
    int64_t counted = elapsed;
    // The hold-up may have begun at any moment of the last tick, so none of that tick counts.
    if (monotonic - LATE_MS > due)
        counted = at_least(due - time->monotonic - CLAIM_TICK_MS, 0);
    time->monotonic = monotonic;
    if (time->is_stopped)
        return false;
    time->now += counted;
    return elapsed - counted >= OUTAGE_MS;
}

void game_time_recover(GameTime *time)
{
    time->is_stopped = false;
    time->recovered_at = ++time->now;
}
