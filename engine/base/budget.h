// How much a search may spend. A plain value; the caller owns `context`.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t nodes; // UINT64_MAX for no limit
    // The engine has no clock, so it polls this: is `percent` of the time used, or has the search
    // been cancelled? May be NULL.
    bool (*should_stop)(void *context, int percent);
    void *context;
} Budget;

enum { WHOLE_BUDGET = 100 }; // percent

// That share of the node limit.
uint64_t budget_nodes(Budget budget, int percent);

// Divides a budget between searches that run one after another. Set `whole`, and zero the rest.
typedef struct {
    Budget whole;
    int start; // of the current slice, in percent
    int end;
} BudgetSlice;

// The next `percent` of the whole. The result points to `slice`, and lasts until the next call.
Budget budget_next_slice(BudgetSlice *slice, int percent);
