// Slows a peer down that keeps doing something which costs others. Each time is a strike, and one
// strike is forgiven in each period. With the limit's worth of them, it gets one try a period.
// Plain values; zeroed Strikes are none. Times are in milliseconds.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t limit; // 0: none
    int64_t period_ms;
} StrikeRule;

typedef struct {
    int64_t forgiven_at; // when the last of them is
    int64_t next_try_at;
} Strikes;

void strikes_add(Strikes *strikes, StrikeRule rule, int64_t now);
void strikes_take_back(Strikes *strikes, StrikeRule rule);

bool strikes_allow_try(const Strikes *strikes, StrikeRule rule, int64_t now);
void strikes_note_try(Strikes *strikes, StrikeRule rule, int64_t now);
