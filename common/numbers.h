// Arithmetic that C lacks.
#pragma once

#include <stdint.h>

static inline int64_t at_most(int64_t value, int64_t limit)
{
    return value < limit ? value : limit;
}

static inline int64_t at_least(int64_t value, int64_t limit)
{
    return value > limit ? value : limit;
}

// If the limits cross, as for a place in an empty list, `low` wins.
static inline int clamp(int value, int low, int high)
{
    return (int)at_least(at_most(value, high), low);
}
