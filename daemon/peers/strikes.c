#include "strikes.h"

void strikes_add(Strikes *strikes, StrikeRule rule, int64_t now)
{
    if (rule.limit > 0)
        strikes->expire_at = (strikes->expire_at > now ? strikes->expire_at : now) + rule.period_ms;
}

void strikes_refund(Strikes *strikes, StrikeRule rule)
{
    strikes->expire_at -= rule.period_ms;
}

bool strikes_try(Strikes *strikes, StrikeRule rule, int64_t now)
{
    bool is_at_limit =
        rule.limit > 0 && strikes->expire_at - now > (rule.limit - 1) * rule.period_ms;
    if (is_at_limit && now < strikes->next_try_at)
        return false;
    strikes->next_try_at = now + rule.period_ms;
    return true;
}
