// What runs down between two words from the daemon: the clocks, the wait for an absent player, and
// the patience with one who stalls. Pure functions of a game and of the time since it arrived.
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
    Stall stall;
    int stall_seconds; // from STALL_NEAR to STALL_CLAIMABLE; otherwise 0
} Countdowns;

Countdowns countdowns_after(const Snapshot *game, int64_t elapsed_ms);

// How much later they next differ, or 0 if they never will.
int64_t countdowns_next_change_ms(const Snapshot *game, int64_t elapsed_ms);
