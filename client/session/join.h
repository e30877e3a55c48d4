// The way into a game: starting, joining, watching or resuming it, and returning to it on a new
// connection. That can take several requests, and for `resume` several daemons. A Join sends
// nothing itself: each call answers with the next step for its caller to take.
//
//   start    NewGame; Resign if the daemon is too old to make the game that was asked for
//   watch    Watch
//   join     GetStatus, or ListGames or Watch to find the game; save the seat; Join
//   resume   Resume with each saved seat in turn, after GetStatus if --connect names the daemon
//
// A seat is never lost to an accident. The second player's is on disk before the daemon hears of
// it, and a refusal removes one only if it comes from the store that gave it.
//
// `resume` without an id also enters a round that ended while the player was away, so that they see
// how. It skips all seats of a daemon that is silent for 2 s, or whose store is a different one.
//
// It borrows the options, the route and the seat, and owns the rest until join_end.
#pragma once

#include "net/request.h"
#include "net/route.h"
#include "session/candidates.h"

typedef enum { GOAL_NONE, GOAL_START, GOAL_JOIN, GOAL_WATCH, GOAL_RESUME } Goal;

typedef struct {
    const Options *options;
    const Route *route; // where the requests go
    Seat *seat;         // a watcher's has neither token nor file

    Goal goal;
    uint64_t game_id; // as asked for; 0: any
    Code code;        // instead of the id
    Setup setup;
    const char *unknown_flag; // why the game that was started is being withdrawn
    Candidates candidates;
} Join;

typedef struct {
    enum {
        JOIN_SEND,      // `request`, and pass its reply to join_take_reply
        JOIN_GRANTED,   // the reply holds the game: check it, then call join_keep_seat
        JOIN_REFUSED,   // for `reason`
        JOIN_BAD_SETUP, // likewise, and the command line is at fault
        JOIN_MALFORMED, // no honest daemon answers so
    } kind;
    Request request;
    const Address *address; // not NULL: the request is for this other daemon
    bool hurry;             // and if that one is slow, there are others to try
    Phrase reason;
} JoinStep;

void join_init(Join *join, const Options *options, const Route *route, Seat *seat);
void join_end(Join *join); // abandons the goal, if there is one

JoinStep join_start(Join *join, const Setup *setup);

// A code that is not empty names the game. With neither, the one that has waited longest is joined.
JoinStep join_seat(Join *join, uint64_t game_id, Code code);
JoinStep join_watch(Join *join, uint64_t game_id, Code code);

// Game 0 is the newest that is unfinished, or that ended while the player was away. `seat_name` is
// NULL, or the file of the one seat to try.
JoinStep join_resume(Join *join, uint64_t game_id, const char *seat_name);

// Whichever of those the command line asks for.
JoinStep join_run_command(Join *join);

// `resent`: the link dropped, so the daemon may have had the request before.
JoinStep join_take_reply(Join *join, const Request *request, bool resent,
                         const WireResponse *reply);

// For when the daemon cannot be used at all. Skip it only if there may be others.
bool join_has_other_daemons(const Join *join);
JoinStep join_skip_daemon(Join *join, const char *reason);

// Ends a granted join by saving its seat. Returns what the player should know, or nothing.
Phrase join_keep_seat(Join *join, const WireResponse *reply);

// The request that makes a new connection follow `game`, and why its reply ends that game for the
// player, or nothing if it does not.
Request join_rejoin(const Join *join, const Snapshot *game);
Phrase join_take_rejoin(Join *join, const Request *request, const WireResponse *reply);
