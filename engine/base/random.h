// Repeatable random numbers (SplitMix64). The caller owns the state. Not for secrets.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; // any value is a good seed
} Random;

// Spreads every bit of `value` over the result, which also makes it a good hash.
static inline uint64_t random_mix(uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

static inline uint64_t random_next(Random *random)
{
    random->state += 0x9e3779b97f4a7c15U;
    return random_mix(random->state);
}

// From 0 to `bound` - 1.
static inline int random_below(Random *random, int bound)
{
    return (int)(random_next(random) % (uint64_t)bound);
}

// Makes everything that follows depend on `value` too.
static inline void random_absorb(Random *random, uint64_t value)
{
    random->state = random_next(random) ^ value;
}
