// Checks what a client says about a new game or a new player, and builds them.
#pragma once

#include "game.h"
#include "wire.h"

// The person who joins, with the token that they brought or a fresh one.
Refusal setup_guest(const Ttt__V1__Join *asked, Player *guest);

// If granted, the caller owns *game, which has no id yet.
Refusal setup_game(const WireNewGame *asked, Game **game);
