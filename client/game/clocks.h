// The clocks and the other things that run down between two updates from the daemon: the wait for
// an absent player, and for one who stalls. Pure functions of a game and the time since it arrived.
#pragma once

#include "game/snapshot.h"
#include "text/phrase.h"

typedef enum {
    STALL_NONE,
    STALL_NEAR,      // time to warn the person to move
    STALL_CLAIMABLE, // the other may claim the win
} Stall;

enum { ABORT_WARNING_SECONDS = 10 };

// All in whole seconds, rounded up.
typedef struct {
    int clock_seconds[MARK_O + 1]; // by mark; 0 without a clock
    bool is_short_of_time;         // whether the side to move has little left
    int claim_seconds;             // until a round may be claimed from an absent player
    int abort_seconds;             // until the round is aborted for lack of a first move; or 0
    Stall stall;
    int stall_seconds; // from STALL_NEAR to STALL_CLAIMABLE; otherwise 0
} Countdowns;

Countdowns countdowns_after(const Snapshot *game, int64_t elapsed_ms);

// How much later they next differ, or 0 if they never will.
int64_t countdowns_next_change_ms(const Snapshot *game, int64_t elapsed_ms);

// The wording of running clocks and of stalling. Where there is nothing to say, the text is empty.

Phrase words_time(int seconds); // "2:58", "1:05:00"

// In words, since a screen reader takes 2:58 for a time of day.
Phrase words_duration(int seconds);                               // "2 minutes 58 seconds"
Phrase words_clocks(const Snapshot *game, const Countdowns *now); // "You 58 seconds, ada 3 minutes"

// While the round waits for a first move: when it will be aborted.
Phrase words_first_move(const Snapshot *game, const Countdowns *now);

// For the two players: the warning, and then that the win can be claimed.
Phrase words_stalling(const Snapshot *game, const Countdowns *now);

// For the player to move.
Phrase words_short_of_time(const Snapshot *game, const Countdowns *now);
