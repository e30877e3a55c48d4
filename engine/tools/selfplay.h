// The main search plays itself, and records its result for each position. The caller owns the Game
// and the SearchState.
#pragma once

#include "random.h"
#include "search_state.h"

enum { GAME_MAX_MOVES = 90 }; // a game that reaches this counts as drawn

// The search's result for the position before a move.
typedef struct {
    int16_t best; // NO_CELL if there was no search: in the opening, and for a forced block
    int16_t score;
} SearchResult;

typedef struct {
    Rules rules;
    int winner; // a side, or NO_WINNER
    int move_count;
    uint16_t moves[GAME_MAX_MOVES]; // not always the best; they stop at a quick win
    SearchResult results[GAME_MAX_MOVES];
} Game;

enum { NO_WINNER = -1 };

// Plays from a random opening, with `nodes` nodes a move. About `random_percent` of the moves are
// random. The game depends on nothing but the arguments and the search's weights.
void selfplay(SearchState *search, Rules rules, int nodes, int random_percent, Random random,
              Game *game);
