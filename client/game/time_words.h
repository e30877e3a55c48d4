// The wording of running clocks and of stalling. Where there is nothing to say, the text is empty.
#pragma once

#include "game/countdowns.h"
#include "text/phrase.h"

Phrase words_time(int seconds);                                   // "2:58", "1:05:00"
Phrase words_clocks(const Snapshot *game, const Countdowns *now); // "You 2:58, ada 3:00"

// For the two players: the warning, and then that the win can be claimed.
Phrase words_stalling(const Snapshot *game, const Countdowns *now);

// For the player to move.
Phrase words_short_of_time(const Snapshot *game, const Countdowns *now);
