// How much a search may spend. A plain value; the caller owns `context`.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t nodes; // UINT64_MAX for no limit
    // May be NULL. Whether `percent` of the search's time is gone, or nobody waits any more.
    bool (*should_stop)(void *context, int percent);
    void *context;
} Budget;
