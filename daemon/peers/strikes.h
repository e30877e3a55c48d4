// A rate limit for something that harms other players: a leaky bucket. Each offense adds a strike,
// and one strike expires in each period. A peer that has reached the limit gets one try a period.
// Plain values; zeroed Strikes are none. Times are in milliseconds.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t limit; // 0: no limit
    int64_t period_ms;
} StrikeRule;

typedef struct {
    int64_t expire_at; // when the bucket will be empty
    int64_t next_try_at;
} Strikes;

void strikes_add(Strikes *strikes, StrikeRule rule, int64_t now);
void strikes_refund(Strikes *strikes, StrikeRule rule);

// Returns whether the peer may try now, and if so counts the try.
bool strikes_try(Strikes *strikes, StrikeRule rule, int64_t now);
