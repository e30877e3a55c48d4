// The clocks and the other things that run down between two updates from the daemon: the wait for
// an absent player, and for one who stalls. Pure functions of a game and the time since it arrived.
#pragma once

#include "game/snapshot.h"

typedef enum {
    STALL_NONE,
    STALL_NEAR,      // time to warn the person to move
    STALL_CLAIMABLE, // the other may claim the win
} Stall;

// All in whole seconds, rounded up.
typedef struct {
    int clock_seconds[MARK_O + 1]; // by mark; 0 without a clock
    bool is_short_of_time;         // whether the side to move has little left
    int claim_seconds;             // until a round may be claimed from an absent player
    int abort_seconds;             // until the round is aborted for lack of a first move; or 0
    bool is_abort_near;            // or is not counted down at all
    Stall stall;
    int stall_seconds; // from STALL_NEAR to STALL_CLAIMABLE; otherwise 0
} Countdowns;

Countdowns countdowns_after(const Snapshot *game, int64_t elapsed_ms);

// How much later they next differ, or 0 if they never will.
int64_t countdowns_next_change_ms(const Snapshot *game, int64_t elapsed_ms);
