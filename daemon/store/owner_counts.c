#include "owner_counts.h"

#include <stdbool.h>

void owner_counts_add(OwnerCounts *counts, Owner owner, int games)
{
    owner = owner_or_unknown(owner);
    if (games < 0 && counts->games[owner] == 0) // a row that another program added
        return;
    if (!counts->is_changed[owner])
        counts->changed[counts->changed_count++] = owner;
    counts->is_changed[owner] = true;
    counts->games[owner] += (uint32_t)games;
    counts->total += (uint64_t)games;
}

static void settle(OwnerCounts *counts, uint32_t *to, const uint32_t *from)
{
    while (counts->changed_count > 0) {
        Owner owner = counts->changed[--counts->changed_count];
        to[owner] = from[owner];
        counts->is_changed[owner] = false;
    }
}

void owner_counts_commit(OwnerCounts *counts)
{
    settle(counts, counts->committed_games, counts->games);
    counts->committed_total = counts->total;
}

void owner_counts_roll_back(OwnerCounts *counts)
{
    settle(counts, counts->games, counts->committed_games);
    counts->total = counts->committed_total;
}

// No two owners rank the same.
static uint64_t rank_of(const OwnerCounts *counts, int owner)
{
    return (uint64_t)counts->games[owner] * OWNER_COUNT + (uint64_t)owner;
}

Owner owner_counts_next_largest(const OwnerCounts *counts, Owner previous)
{
    uint64_t ceiling = previous == OWNER_NONE ? UINT64_MAX : rank_of(counts, previous);
    uint64_t best = 0;
    for (int owner = OWNER_UNKNOWN; owner < OWNER_COUNT; owner++) {
        uint64_t rank = rank_of(counts, owner);
        if (counts->games[owner] > 0 && rank < ceiling && rank > best)
            best = rank;
    }
    return (Owner)(best % OWNER_COUNT);
}
