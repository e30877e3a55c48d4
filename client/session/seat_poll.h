// Finds out what has become of the saved seats' games. It asks all their daemons at once, each on a
// link of its own, with Peek, which disturbs nobody. It looks at the newest 100 seats on at most 8
// daemons, and waits 3 seconds at most. For the start screen it skips daemons that need a DNS
// lookup, because that could block.
//
// As `resume` does, it keeps to the daemon that --connect names, and removes a seat whose own store
// says that the game is gone, or is finished with nothing left to tell.
//
// The caller of seat_poll_new owns the poll, and may free it at any time.
#pragma once

#include "net/route.h"
#include "options.h"

#include <limits.h>

typedef struct {
    Snapshot game;       // as the seat sees it
    int64_t received_ms; // by clock_ms, for counting its clocks down
    bool reachable;      // otherwise the daemon is silent or too old, and `game` has only its id
    bool in_use;         // another terminal has it open
    Phrase daemon;       // its address, unless a command without --connect means that one
    char seat_name[NAME_MAX + 1];
} UnfinishedGame;

// First the unfinished games, newest first. Then those whose round ended while the player was
// away: resuming one shows how. A zeroed value has none; its owner frees `games`.
typedef struct {
    UnfinishedGame *games;
    int count;
    int ended_count;
} Unfinished;

struct event_base;

typedef struct SeatPoll SeatPoll;

// Called once, from the event loop. It takes over `found`.
typedef void SeatPollDone(void *context, Unfinished found);

// `in_use` leads to the daemon that the caller talks to. NULL when out of memory.
SeatPoll *seat_poll_new(struct event_base *base, const Options *options, const Route *in_use,
                        SeatPollDone *done, void *context);
void seat_poll_free(SeatPoll *poll);
