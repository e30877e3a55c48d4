#include "budget.h"

#include <stddef.h>

enum { NODES_BETWEEN_CHECKS = 256 };

static uint64_t share_of_nodes(Budget budget, int percent)
{
    uint64_t share = (uint64_t)percent; // in two parts, or a large limit would overflow
    return budget.nodes / WHOLE_BUDGET * share + budget.nodes % WHOLE_BUDGET * share / WHOLE_BUDGET;
}

static bool is_out_of_time(Budget budget, int percent)
{
    return budget.should_stop != NULL && budget.should_stop(budget.context, percent);
}

bool meter_has_spent(const Meter *meter, int percent)
{
    return meter->nodes >= share_of_nodes(meter->budget, percent) ||
           is_out_of_time(meter->budget, percent);
}

void meter_check(Meter *meter)
{
    meter->stopped = meter_has_spent(meter, meter->end);
    meter->next_check = meter->stopped ? UINT64_MAX : meter->nodes + NODES_BETWEEN_CHECKS;
}

void meter_start_stage(Meter *meter, int share)
{
    meter->start = meter->end;
    meter->end += (WHOLE_BUDGET - meter->end) * share / WHOLE_BUDGET;
    meter_check(meter);
}

static bool stage_is_out_of_time(void *context, int percent)
{
    const Meter *meter = context;
    return is_out_of_time(meter->budget,
                          meter->start + (meter->end - meter->start) * percent / WHOLE_BUDGET);
}

Budget meter_next_budget(Meter *meter, int share)
{
    meter_start_stage(meter, share);
    Budget stage = {UINT64_MAX, stage_is_out_of_time, meter};
    if (meter->budget.nodes != UINT64_MAX) {
        uint64_t end = share_of_nodes(meter->budget, meter->end);
        stage.nodes = end > meter->nodes ? end - meter->nodes : 0;
        meter->nodes += stage.nodes;
    }
    return stage;
}

void meter_start_nodes(Meter *meter, uint64_t nodes)
{
    *meter = (Meter){.budget = {.nodes = nodes}};
    meter_start_stage(meter, WHOLE_BUDGET);
}
