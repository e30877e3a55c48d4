// The games in memory. This module connects rooms to the store and the computer: it loads a game,
// and has each change written, sent to the followers, and answered by the computer.
//
// Any change to a game cancels the computer's job, as does closing its room, so a late result is
// never applied. A game that is loaded on the computer's turn starts its job again. A clock keeps
// running while its game is not in memory; the time-out is applied when the game is next loaded.
//
// LiveGames owns every Room and its Game, and closes a room as soon as its last follower leaves.
// Whoever opens or creates one must follow it or call live_games_close_if_empty.
#pragma once

#include "computer.h"
#include "frame.h"
#include "options.h"
#include "retention.h"

typedef struct {
    const Options *options;
    Computer *computer;
    GameTime time;
    int64_t next_probe_at; // on the monotonic clock
    bool is_in_grace;      // some clock may be waiting for its player after an outage
    RoomTable rooms;
    Writeback writeback;
    Retention retention;
    List outdated;  // the rooms whose followers may not have seen the newest version
    uint64_t moves; // stored since the daemon started
    uint64_t uncommitted_moves;
} LiveGames;

// The update that all of a room's watchers get, packed once.
typedef struct {
    FrameQueue frame;
    uint32_t version;
    int64_t packed_at;
} SharedUpdate;

// What a client presents to open a game. With neither, it can open any that is not private.
typedef struct {
    const uint8_t *token; // if not NULL, it must open one of the seats
    bool knows_code;
} Credentials;

// It borrows the options, the store and the computer, and must not move afterwards.
void live_games_init(LiveGames *games, const Options *options, Store *store, Computer *computer,
                     int64_t monotonic);
void live_games_clear(LiveGames *games); // everyone must have left

// Call it when the loop wakes, with the arguments of game_time_advance and the date. When an outage
// ends, the clocks of absent players are held, and every countdown is sent again.
void live_games_advance(LiveGames *games, int64_t monotonic, int64_t due, int64_t date);

// Returns false if changes were lost; see live_games_take_lost. A failure stops the game time.
bool live_games_commit(LiveGames *games);

// When the loop must wake next, on the monotonic clock.
int64_t live_games_deadline(LiveGames *games);

// Takes over `game`, also on failure, and gives it an id. NULL when out of memory.
Room *live_games_create(LiveGames *games, Game *game, Owner owner);

// Finds or loads a game. One that the credentials do not open looks like one that does not exist.
Refusal live_games_open(LiveGames *games, uint64_t id, Credentials credentials, Room **room);
void live_games_close_if_empty(Room *room);

// Leaves any other game or seat. Whoever held this seat until now follows nothing any more.
// Here and below, `peer` is charged for the computer's move if one is due.
void live_games_follow(Room *room, Follower *follower, Seat seat, Peer *peer);
void live_games_leave(Follower *follower);

// The one path by which a game changes, for people and the computer alike.
Refusal live_games_change(Room *room, Change change, Peer *peer);

// Ends the rounds whose clocks have run out.
void live_games_end_timed_out(LiveGames *games);

// The row of any game, also a private or damaged one.
Refusal live_games_find_row(LiveGames *games, uint64_t id, Row *row);

bool live_games_is_committed(const Room *room);
Row live_games_row(const Room *room);

// The packed update that the room keeps for its watchers.
SharedUpdate *live_games_shared_update(Room *room);

// Each returns one room after another, and then NULL: those that are outdated, and those whose
// changes the last commit lost.
Room *live_games_take_outdated(LiveGames *games);
Room *live_games_take_lost(LiveGames *games);
