// Finds out what has become of the saved seats' games. It asks all their daemons at once, each on a
// link of its own, with Peek, which disturbs nobody. It looks at the newest 100 seats on at most 8
// daemons, and waits 3 seconds at most.
//
// As `resume` does, it keeps to the daemon that --connect names, and removes a seat whose own store
// says that the game is gone, or is finished with nothing left to tell.
//
// The caller of seat_poll_new owns the poll, and may free it at any time.
#pragma once

#include "model/unfinished.h"
#include "net/route.h"
#include "options.h"

struct event_base;

typedef struct SeatPoll SeatPoll;

// Called once, from the event loop. It takes over `found`.
typedef void SeatPollDone(void *context, Unfinished found);

// `in_use` leads to the daemon that the caller talks to. NULL when out of memory.
SeatPoll *seat_poll_new(struct event_base *base, const Options *options, const Route *in_use,
                        SeatPollDone *done, void *context);
void seat_poll_free(SeatPoll *poll);
