// Checks what a client says about a new game or a new player, and builds them.
#pragma once

#include "game.h"
#include "wire.h"

// A person with a fresh token.
Refusal setup_player(const char *name, Player *player);

// If granted, the caller owns *game, which has no id yet.
Refusal setup_game(const WireNewGame *wish, Game **game);
