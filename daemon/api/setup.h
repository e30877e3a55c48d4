// Checks what a client says about a new game, a new player or a position, and builds them.
#pragma once

#include "game.h"
#include "wire.h"

// The person who joins, with the token that they brought or a fresh one.
Refusal setup_guest(const Ttt__V1__Join *asked, Player *guest);

// If granted, the caller owns *game, which has no id or code yet.
Refusal setup_game(const WireNewGame *asked, Game **game, int64_t now);

// Fills the defaults in. `asked` may be NULL.
Refusal setup_rules(const WireRules *asked, Rules *rules);

// Plays the record's first `count` moves on an empty board until one is illegal, and returns what
// is wrong with that one. A foul is played, and ends the round.
Legality setup_record(Board *board, const WireReplay *record, size_t count);
