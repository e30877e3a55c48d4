// Two conveniences for libevent, which both programs run on.
#pragma once

#include "clock.h"

#include <event2/event.h>
#include <stdbool.h>

// Starts or restarts the event's timeout.
static inline bool events_add_after(struct event *event, int64_t ms)
{
    struct timeval wait = clock_timeval(ms);
    return event_add(event, &wait) == 0;
}

// Unlike event_free, it takes NULL.
static inline void events_free(struct event *event)
{
    if (event)
        event_free(event);
}
