// How much a search may spend, and how that is shared out. Plain values; the caller owns `context`.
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

// Divides a budget into stages. Each ends at a percentage of the whole, so what one does not use is
// left for the next. Set `budget`, and zero the rest.
typedef struct {
    Budget budget;
    uint64_t nodes;
    uint64_t next_check; // in nodes: polling the clock at every node would be slow
    int start;           // of the current stage, in percent
    int end;
    bool stopped;
} Meter;

// Starts a stage that may use `share` percent of what the earlier stages were not given.
void meter_start_stage(Meter *meter, int share);

// The same, for a search that has a meter of its own. All of the stage's nodes count as spent. The
// result points to `meter`, and lasts until the next stage.
Budget meter_next_budget(Meter *meter, int share);

// Resets the meter for a single stage of `nodes` nodes, with no time limit.
void meter_start_nodes(Meter *meter, uint64_t nodes);

// Whether `percent` of the whole budget is gone.
bool meter_has_spent(const Meter *meter, int percent);

// Brings `stopped` up to date.
void meter_check(Meter *meter);

// Counts a node. Returns whether the stage must stop.
static inline bool meter_tick(Meter *meter)
{
    if (++meter->nodes >= meter->next_check)
        meter_check(meter);
    return meter->stopped;
}
