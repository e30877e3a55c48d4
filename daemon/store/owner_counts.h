// How many stored games each owner has. A plain value of fixed size; zeroed, it is empty.
//
// An owner is a small hash of the peer that made a game. So the store holds no addresses, and no
// crowd of peers can make this grow. The price is that two peers in 16,000 count as one.
#pragma once

#include <stdint.h>

typedef uint16_t Owner;

enum {
    OWNER_NONE,    // in a row of format 1, until the first sweep reaches it
    OWNER_UNKNOWN, // after that
    OWNER_FIRST_PEER,
    OWNER_COUNT = 16384,
};

typedef struct {
    uint64_t total;
    uint32_t games[OWNER_COUNT];

    // For a roll-back.
    uint64_t committed_total;
    uint32_t committed_games[OWNER_COUNT];
    uint8_t is_changed[OWNER_COUNT];
    Owner changed[OWNER_COUNT];
    int changed_count;
} Tally;

static inline Owner owner_or_unknown(Owner owner)
{
    return owner == OWNER_NONE ? OWNER_UNKNOWN : owner;
}

static inline uint32_t tally_of(const Tally *tally, Owner owner)
{
    return tally->games[owner];
}

void tally_add(Tally *tally, Owner owner, int games);
void tally_commit(Tally *tally);
void tally_roll_back(Tally *tally);

// The owners that have games, from the one with the most. OWNER_NONE comes before and after them.
Owner tally_next_largest(const Tally *tally, Owner previous);
