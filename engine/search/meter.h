// Shares one Budget out among the stages of a search. Each stage ends at a percentage of the whole,
// so what one does not use is left for the next. A plain value that owns nothing.
#pragma once

#include "budget.h"

typedef struct {
    Budget budget;
    uint64_t nodes;
    uint64_t next_check; // in nodes: polling the clock at every node would be slow
    int percent;         // of the whole budget, at which the current stage ends
    bool stopped;
} Meter;

// Starts a stage that may use `share` percent of what the earlier stages were not given.
void meter_start_stage(Meter *meter, int share);

// Resets the meter for a single stage of `nodes` nodes, with no time limit.
void meter_start_nodes(Meter *meter, uint64_t nodes);

// Starts the first stage as a Budget of its own, for the solver, which has no Meter. All of its
// nodes count as spent. The meter must outlive the result.
Budget meter_stage_budget(Meter *meter, int share);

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
