#include "owner_counts.h"

#include <stdbool.h>

void tally_add(Tally *tally, Owner owner, int games)
{
    owner = owner_or_unknown(owner);
    if (games < 0 && tally->games[owner] == 0) // a row that was added behind the daemon's back
        return;
    if (!tally->is_changed[owner])
        tally->changed[tally->changed_count++] = owner;
    tally->is_changed[owner] = true;
    tally->games[owner] += (uint32_t)games;
    tally->total += (uint64_t)games;
}

static void settle(Tally *tally, uint32_t *to, const uint32_t *from)
{
    while (tally->changed_count > 0) {
        Owner owner = tally->changed[--tally->changed_count];
        to[owner] = from[owner];
        tally->is_changed[owner] = false;
    }
}

void tally_commit(Tally *tally)
{
    settle(tally, tally->committed_games, tally->games);
    tally->committed_total = tally->total;
}

void tally_roll_back(Tally *tally)
{
    settle(tally, tally->games, tally->committed_games);
    tally->total = tally->committed_total;
}

// No two owners rank the same.
static uint64_t rank_of(const Tally *tally, int owner)
{
    return (uint64_t)tally->games[owner] * OWNER_COUNT + (uint64_t)owner;
}

Owner tally_next_largest(const Tally *tally, Owner previous)
{
    uint64_t ceiling = previous == OWNER_NONE ? UINT64_MAX : rank_of(tally, previous);
    uint64_t best = 0;
    for (int owner = OWNER_UNKNOWN; owner < OWNER_COUNT; owner++) {
        uint64_t rank = rank_of(tally, owner);
        if (tally->games[owner] > 0 && rank < ceiling && rank > best)
            best = rank;
    }
    return (Owner)(best % OWNER_COUNT);
}
