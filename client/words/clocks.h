// The wording of clocks and countdowns. Where there is nothing to say, the text is empty.
#pragma once

#include "game/clocks.h"
#include "text/phrase.h"

Phrase words_time(int seconds); // "2:58", "1:05:00"

// In words, since a screen reader takes 2:58 for a time of day.
Phrase words_duration(int seconds);                               // "2 minutes 58 seconds"
Phrase words_clocks(const Snapshot *game, const Countdowns *now); // "You 58 seconds, ada 3 minutes"

// While the round waits for a first move: when it will be aborted.
Phrase words_first_move(const Snapshot *game, const Countdowns *now);

// For the two players: the warning, and then that the win can be claimed.
Phrase words_stalling(const Snapshot *game, const Countdowns *now);

// Of a countdown that has reached its warning since `before`.
Phrase words_warning(const Snapshot *game, const Countdowns *before, const Countdowns *now);
