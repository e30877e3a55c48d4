// How strongly the computer plays, from 1 to 12. A game records its level; levels/ gives each one
// its moves.
#pragma once

#include <stdint.h>

// Stored games hold these numbers, so they never change. The levels between have no names.
typedef enum { LEVEL_EASY = 1, LEVEL_CLASSIC = 4, LEVEL_HARD = 7, LEVEL_MASTER = 12 } Level;

// The protocol and the store also number the named levels from 1, for older clients. That is the
// rank. A person has 0 for both.
enum { LEVEL_RANKS = 4 };

// `rank` must be at most LEVEL_RANKS.
static inline Level level_of_rank(uint32_t rank)
{
    static const Level NAMED[] = {0, LEVEL_EASY, LEVEL_CLASSIC, LEVEL_HARD, LEVEL_MASTER};
    return NAMED[rank];
}

// Of the name at or below `level`.
static inline uint32_t level_rank(Level level)
{
    uint32_t rank = LEVEL_RANKS;
    while (level_of_rank(rank) > level)
        rank--;
    return rank;
}
