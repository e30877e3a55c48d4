// Finds out what has become of the saved seats' games, to list them or to choose one to resume. It
// asks all their daemons at once, each on a link of its own, with Peek, which disturbs nobody. It
// asks about at most 100 seats on each of 8 daemons, and only the daemon that --connect names.
//
// On the way it saves the rounds that have ended, and retires or reinstates seats (seats.h).
//
// The caller of seat_poll_new owns the poll, and may free it at any time.
#pragma once

#include "net/route.h"
#include "options.h"
#include "session/seats.h"

typedef struct {
    Snapshot game;       // as the seat sees it
    int64_t received_ms; // by clock_ms, for counting its clocks down
    bool reachable;      // otherwise the daemon is silent, and `game` has only its id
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

// A poll for a list ends within 3 seconds. One for `resume` ends as soon as its choice is clear,
// but waits longer for a daemon if no other has a game.
typedef struct {
    bool is_for_resume;
    uint64_t game_id; // not 0: only the seats in games of this number
    // For a screen, which a DNS lookup could freeze: the one daemon that may be asked by its name.
    const Address *only_host;
} PollGoal;

struct event_base;

typedef struct SeatPoll SeatPoll;

// `done` is called once, from the event loop. NULL when out of memory.
SeatPoll *seat_poll_new(struct event_base *base, const Options *options, PollGoal goal,
                        void (*done)(void *context), void *context);
void seat_poll_free(SeatPoll *poll);

// Replaces `*unfinished`. False when out of memory.
bool seat_poll_unfinished(const SeatPoll *poll, Unfinished *unfinished);

// The seat to resume, which the poll owns, or NULL. `message` says why there is none, or that a
// better one was passed over or a daemon started; or it is empty.
const Seat *seat_poll_choice(const SeatPoll *poll, Phrase *message);
