// Game time: the time base of players' clocks, claims, stalls and the age of stored games, in
// milliseconds. It advances only while the daemon could take a move, so it stands still while
//   - no daemon runs: it is saved in the store, and goes on from there;
//   - the store refuses writes;
//   - the loop is held up, as by SIGSTOP, a frozen container or a slow disk.
// A GameTime is a plain value. Its owner reads the system's clocks and passes them in.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    // A hold-up shows only as a late wake-up, so the loop must wake this often while a player's
    // clock runs, and while only a claim or a stall is counted down.
    CLOCK_TICK_MS = 100,
    CLAIM_TICK_MS = 1000,

    RECONNECT_GRACE_MS = 5000, // how long a clock waits for its player after an outage
};

typedef struct {
    int64_t now;
    int64_t recovered_at; // when the daemon started, or its last outage ended
    bool is_stopped;      // the store refuses writes
    int64_t monotonic;    // the system's clock at `now`
    int64_t date;         // and the date, in seconds since 1970
} GameTime;

// Advances to `monotonic`. The loop had meant to wake no later than `due`. Returns true if it was
// held up for so long that this counts as an outage.
bool game_time_advance(GameTime *time, int64_t monotonic, int64_t due);

// Ends an outage. Whatever happened before it has a time below `recovered_at`.
void game_time_recover(GameTime *time);

static inline int64_t game_time_grace_end(const GameTime *time)
{
    return time->recovered_at + RECONNECT_GRACE_MS;
}
