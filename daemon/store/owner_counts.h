// How many stored games each owner has. A plain value of fixed size; zeroed, it is empty.
//
// An owner is a small hash of the peer that made a game. So the store holds no addresses, and no
// crowd of peers can make this grow. The price is that any two peers collide one time in 16,000.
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
} OwnerCounts;

static inline Owner owner_or_unknown(Owner owner)
{
    return owner == OWNER_NONE ? OWNER_UNKNOWN : owner;
}

static inline uint32_t owner_counts_get(const OwnerCounts *counts, Owner owner)
{
    return counts->games[owner];
}

void owner_counts_add(OwnerCounts *counts, Owner owner, int games);
void owner_counts_commit(OwnerCounts *counts);
void owner_counts_roll_back(OwnerCounts *counts);

// The owners that have games, from the one with the most. OWNER_NONE comes before and after them.
Owner owner_counts_next_largest(const OwnerCounts *counts, Owner previous);
