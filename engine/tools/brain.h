// A game as a Gomocup manager describes it, and master's move within the manager's limits.
// A Brain is a plain value, and the caller owns its Searcher. What can fail returns the reason, or
// NULL.
#pragma once

#include "searcher.h"

typedef enum { STONE_OWN, STONE_OPPOSING, STONE_KINDS } Stone;

// The manager may change these at any time. A limit of 0 is none, except for a turn.
typedef struct {
    int64_t turn_ms;
    int64_t match_ms;
    int64_t left_ms; // of the match
    int64_t memory;  // bytes
    int64_t rule;    // Gomocup's bit mask
} Limits;

typedef struct {
    Searcher *searcher;
    Limits limits;
    Rules rules;                  // all 0 until a game starts
    CellList stones[STONE_KINDS]; // in the order given, which need not be that of play
} Brain;

Brain brain_new(Searcher *searcher);

const char *brain_start(Brain *brain, int64_t width, int64_t height);
const char *brain_restart(Brain *brain);
const char *brain_place(Brain *brain, int64_t column, int64_t row, Stone stone);
const char *brain_take_back(Brain *brain, int64_t column, int64_t row);

// Chooses a cell and places an own stone there. The time counts from `asked_at`, on clock_ms.
const char *brain_move(Brain *brain, int64_t asked_at, int *cell);
