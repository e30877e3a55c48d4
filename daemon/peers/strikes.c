#include "strikes.h"

void strikes_add(Strikes *strikes, StrikeRule rule, int64_t now)
{
    if (rule.limit > 0)
        strikes->forgiven_at =
            (strikes->forgiven_at > now ? strikes->forgiven_at : now) + rule.period_ms;
}

void strikes_take_back(Strikes *strikes, StrikeRule rule)
{
    strikes->forgiven_at -= rule.period_ms;
}

bool strikes_allow_try(const Strikes *strikes, StrikeRule rule, int64_t now)
{
    return rule.limit == 0 || strikes->forgiven_at - now <= (rule.limit - 1) * rule.period_ms ||
           now >= strikes->next_try_at;
}

void strikes_note_try(Strikes *strikes, StrikeRule rule, int64_t now)
{
    strikes->next_try_at = now + rule.period_ms;
}
