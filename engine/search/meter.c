#include "meter.h"

#include <stddef.h>

enum { NODES_BETWEEN_CHECKS = 256 };

static bool is_out_of_time(Budget budget, int percent)
{
    return budget.should_stop != NULL && budget.should_stop(budget.context, percent);
}

bool meter_has_spent(const Meter *meter, int percent)
{
    return meter->nodes >= budget_nodes(meter->budget, percent) ||
           is_out_of_time(meter->budget, percent);
}

void meter_check(Meter *meter)
{
    meter->stopped = meter_has_spent(meter, meter->percent);
    meter->next_check = meter->stopped ? UINT64_MAX : meter->nodes + NODES_BETWEEN_CHECKS;
}

void meter_start_stage(Meter *meter, int share)
{
    meter->percent += (WHOLE_BUDGET - meter->percent) * share / WHOLE_BUDGET;
    meter_check(meter);
}

void meter_start_nodes(Meter *meter, uint64_t nodes)
{
    *meter = (Meter){.budget = {.nodes = nodes}};
    meter_start_stage(meter, WHOLE_BUDGET);
}

static bool stage_is_out_of_time(void *context, int percent)
{
    const Meter *meter = context;
    return is_out_of_time(meter->budget, percent * meter->percent / WHOLE_BUDGET);
}

Budget meter_stage_budget(Meter *meter, int share)
{
    meter_start_stage(meter, share);
    meter->nodes = budget_nodes(meter->budget, meter->percent);
    return (Budget){meter->nodes, stage_is_out_of_time, meter};
}
