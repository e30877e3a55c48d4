// The way into a game: starting, joining, watching or resuming it, and returning to it on a new
// connection. That can take several requests, and for `resume` several daemons. An Entry sends
// nothing itself: each call answers with the next step for its caller to take.
//
//   start    NewGame
//   watch    Watch
//   join     GetStatus, or ListGames to find a game; save the seat; Join
//   resume   Resume with each saved seat in turn, after GetStatus if --connect names the daemon
//
// A seat is never lost to an accident. A guest's is on disk before the daemon hears of it, and any
// is removed only when the store that gave it says that its game is gone or finished.
//
// It borrows the options, the route and the seat, and owns the rest until entry_end.
#pragma once

#include "candidates.h"
#include "request.h"
#include "route.h"

typedef enum { GOAL_NONE, GOAL_START, GOAL_JOIN, GOAL_WATCH, GOAL_RESUME } Goal;

typedef struct {
    const Options *options;
    const Route *route; // where the requests go
    Seat *seat;         // a watcher's has neither token nor file

    Goal goal;
    uint64_t game_id; // as asked for; 0: any
    Setup setup;
    Candidates candidates;
} Entry;

typedef struct {
    enum {
        ENTRY_SEND,      // `request`, and pass its reply to entry_take_reply
        ENTRY_GRANTED,   // the reply holds the game: check it, then call entry_keep_seat
        ENTRY_REFUSED,   // for `reason`
        ENTRY_BAD_SETUP, // likewise, and the command line is at fault
        ENTRY_NONSENSE,  // no honest daemon answers so
    } kind;
    Request request;
    const Address *address; // not NULL: the request is for this other daemon
    Phrase reason;
} EntryStep;

void entry_init(Entry *entry, const Options *options, const Route *route, Seat *seat);
void entry_end(Entry *entry); // abandons the goal, if there is one

EntryStep entry_start(Entry *entry, const Setup *setup);
EntryStep entry_join(Entry *entry, uint64_t game_id); // 0: the longest waiting
EntryStep entry_watch(Entry *entry, uint64_t game_id);
EntryStep entry_resume(Entry *entry, uint64_t game_id); // 0: the newest unfinished

// `resent`: the link dropped, so the daemon may have had the request before.
EntryStep entry_take_reply(Entry *entry, const Request *request, bool resent,
                           const WireResponse *reply);

// For when the daemon cannot be used at all. Skip it only if there may be others.
bool entry_has_other_daemons(const Entry *entry);
EntryStep entry_skip_daemon(Entry *entry, const char *reason);

// Ends a granted entry by saving its seat. Returns what the player should know, or nothing.
Phrase entry_keep_seat(Entry *entry, const WireResponse *reply);

// The request that makes a new connection follow `game`, and why its reply ends that game for the
// player, or nothing if it does not.
Request entry_return(const Entry *entry, const Snapshot *game);
Phrase entry_take_return(Entry *entry, const Request *request, const WireResponse *reply);
