#include "budget.h"

#include <stddef.h>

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
    uint64_t nodes = slice->whole.nodes;
    return (Budget){nodes == UINT64_MAX ? nodes : nodes / WHOLE_BUDGET * (uint64_t)percent,
                    slice->whole.should_stop != NULL ? slice_should_stop : NULL, slice};
}
