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
