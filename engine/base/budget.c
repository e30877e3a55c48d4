#include "budget.h"

#include <stddef.h>

uint64_t budget_nodes(Budget budget, int percent)
{
    uint64_t share = (uint64_t)percent; // in two parts, or a large limit would overflow
    return budget.nodes / WHOLE_BUDGET * share + budget.nodes % WHOLE_BUDGET * share / WHOLE_BUDGET;
}

static bool slice_should_stop(void *context, int percent)
{
    const BudgetSlice *slice = context;
    int overall = slice->start + (slice->end - slice->start) * percent / WHOLE_BUDGET;
    return slice->whole.should_stop(slice->whole.context,
                                    overall < WHOLE_BUDGET ? overall : WHOLE_BUDGET);
}

Budget budget_next_slice(BudgetSlice *slice, int percent)
{
    slice->start = slice->end;
    slice->end += percent;
    bool is_limited = slice->whole.nodes != UINT64_MAX;
    return (Budget){is_limited ? budget_nodes(slice->whole, percent) : UINT64_MAX,
                    slice->whole.should_stop != NULL ? slice_should_stop : NULL, slice};
}
