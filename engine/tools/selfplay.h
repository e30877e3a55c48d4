// The main search plays itself, and notes what it thought of each position. The caller owns the
// Game and the SearchState.
#pragma once

#include "random.h"
#include "search_state.h"

enum { GAME_MAX_MOVES = 90 }; // a game that gets so far counts as drawn

// What the search made of the position before a move.
typedef struct {
    int16_t best; // NO_CELL if there was no search: in the opening, and for a forced block
    int16_t score;
} Opinion;

typedef struct {
    Rules rules;
    int winner; // a side, or NO_WINNER
    int move_count;
    uint16_t moves[GAME_MAX_MOVES]; // not always the best; they stop at a quick win
    Opinion opinions[GAME_MAX_MOVES];
} Game;

enum { NO_WINNER = -1 };

// Plays from a random opening, with so many `nodes` a move. About `slips` moves in a hundred are
// not the search's choice. The game depends on nothing but the arguments and the search's weights.
void selfplay(SearchState *search, Rules rules, int nodes, int slips, Random random, Game *game);
