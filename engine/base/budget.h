// How much a search may spend. A plain value; the caller owns `context`.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t nodes; // UINT64_MAX for no limit
    // The engine has no clock, so it asks now and then: is `percent` of the time gone, or has the
    // search been cancelled? May be NULL.
    bool (*should_stop)(void *context, int percent);
    void *context;
} Budget;
