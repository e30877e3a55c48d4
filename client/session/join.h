// The way into a game: starting, joining, watching or resuming it, and returning to it on a new
// connection. A Join takes the seat and saves it, and then calls `done` once.
//
//   start    NewGame
//   watch    Watch
//   join     Ping, ListGames or Watch, to learn the game and its store; save the seat; Join
//   resume   poll the saved seats' daemons, unless the seat is named; Resume
//
// A seat is never lost to an accident: the second player's is on disk before the daemon hears of
// it.
#pragma once

#include "net/link.h"
#include "session/seat_poll.h"

// With a `game`, `message` is a notice or empty. Without one, it says why.
typedef void JoinDone(void *context, const Snapshot *game, const char *message);

// Its owner fills in the first five, which it borrows, and zeroes the rest. It must not move.
typedef struct {
    const Options *options;
    struct event_base *base;
    Link *link;
    JoinDone *done;
    void *context;

    Seat seat;               // a watcher's has neither token nor file
    bool is_trial;           // as the Setup says
    bool is_bad_setup;       // why a new game was refused
    bool is_on_other_daemon; // the link has left the one that the options mean
    Call call;
    SeatPoll *poll;
    uint64_t game_id; // as asked for; 0: any
    Code code;        // instead of the id
    Phrase notice;
} Join;

void join_start(Join *join, const Setup *setup);

// A code that is not empty names the game. With neither, the one that has waited longest is joined.
void join_seat(Join *join, uint64_t game_id, Code code);
void join_watch(Join *join, uint64_t game_id, Code code);

// Game 0 is the newest that is unfinished, or that ended while the player was away.
void join_resume(Join *join, uint64_t game_id);
void join_resume_seat(Join *join, const char *seat_name);

// Makes a new connection follow `game`, which was joined before.
void join_again(Join *join, const Snapshot *game);

// Abandons what is under way, and closes the seat. The link then follows no game.
void join_leave(Join *join);

// For a host: how others join, in lines. And how to resume the seat, if that can be done.
Phrase join_invitation(const Join *join, const Snapshot *game);
Phrase join_way_back(const Join *join);
