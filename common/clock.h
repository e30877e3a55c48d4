// Time in milliseconds, as both programs count it.
#pragma once

#include <stdint.h>
#include <sys/time.h>
#include <time.h>

#define SECOND_MS INT64_C(1000)

static inline int64_t clock_read_ms(clockid_t clock)
{
    struct timespec now = {0};
    (void)clock_gettime(clock, &now); // fails only for an unknown clock
    return now.tv_sec * SECOND_MS + now.tv_nsec / 1000000;
}

// For spans of time: it never jumps.
static inline int64_t clock_ms(void)
{
    return clock_read_ms(CLOCK_MONOTONIC);
}

// The CPU time that the calling thread has used.
static inline int64_t clock_thread_cpu_ms(void)
{
    return clock_read_ms(CLOCK_THREAD_CPUTIME_ID);
}

static inline int64_t clock_seconds_rounded_up(int64_t ms)
{
    return ms > 0 ? (ms + SECOND_MS - 1) / SECOND_MS : 0;
}

static inline struct timeval clock_timeval(int64_t ms)
{
    return (struct timeval){.tv_sec = (time_t)(ms / SECOND_MS),
                            .tv_usec = (suseconds_t)(ms % SECOND_MS * 1000)};
}
