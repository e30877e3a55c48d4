// The games that somebody follows. It loads them, changes them, lets the computer answer, and
// writes them to the store.
//
// The Lobby owns every Room, and closes one as soon as its last follower leaves. Whoever opens or
// creates a room must follow it or call lobby_close_if_empty.
#pragma once

#include "computer.h"
#include "options.h"
#include "room_index.h"
#include "store.h"

typedef struct Lobby Lobby;
typedef void FollowerCallback(Follower *follower);

Lobby *lobby_new(const Options *options, Store *store, Computer *computer); // or NULL
void lobby_free(Lobby *lobby); // everyone must have left

// Takes over `game`, also on failure, and gives it an id. NULL when out of memory.
Room *lobby_create(Lobby *lobby, Game *game);
Refusal lobby_open(Lobby *lobby, uint64_t id, Room **room);
void lobby_close_if_empty(Room *room);

// Of the rooms in memory: the one with this id or NULL, and those with a higher one.
Room *lobby_find(const Lobby *lobby, uint64_t id);
RoomSpan lobby_rooms_after(const Lobby *lobby, uint64_t id);

// Leaves any other game. Returns whoever held the seat until now, and follows nothing any more.
Follower *lobby_follow(Room *room, Follower *follower, Seat seat);
void lobby_leave(Follower *follower);

// The one path by which a game changes, for people and the computer alike.
Refusal lobby_change(Room *room, Change change);

// Has lobby_announce look at the room's followers.
void lobby_note_news(Room *room);

// Records that the game is still followed, unless that was done within lobby_touch_interval_ms.
void lobby_touch(Room *room);
int64_t lobby_touch_interval_ms(const Lobby *lobby);

// Stores this turn's changes. If they are lost it returns false, having called `evict` on each
// follower of a changed game; `evict` must make it leave.
bool lobby_commit(Lobby *lobby, FollowerCallback *evict);

// Calls `update` on each follower that has not seen its room's version.
void lobby_announce(Lobby *lobby, FollowerCallback *update);

bool lobby_is_busy(const Lobby *lobby);
uint32_t lobby_live_games(const Lobby *lobby);
uint64_t lobby_stored_games(const Lobby *lobby); // this turn's new ones included
uint64_t lobby_moves(const Lobby *lobby);
