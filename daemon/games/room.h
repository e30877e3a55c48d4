// A game in memory, who is at it, and the rules that depend on who is there and for how long.
// Only the Game is stored. A Room borrows its Game and its Followers. Times are in milliseconds.
#pragma once

#include "game.h"
#include "list.h"

typedef struct Room Room;

// A player or a watcher.
typedef struct {
    ListNode in_room;
    Room *room; // NULL if it follows none
    Seat seat;  // SEAT_NONE for a watcher
    uint32_t seen_version;
} Follower;

// What is known of a seat only while the game is in memory.
typedef struct {
    Follower *holder; // NULL while nobody is connected to the seat
    int64_t empty_since;
    bool wants_rematch;
} Presence;

// How long a person may keep the other waiting before the round can be claimed.
typedef struct {
    int64_t absence_ms;
    int64_t stalling_ms; // on the move, in a game without a clock; 0: for ever
} Patience;

struct Room {
    Game *game;
    List followers;
    Presence presence[SEAT_COUNT];
    uint32_t watchers;
    uint32_t version; // grows with all that followers must hear of, stored or not
    Patience patience;
    int64_t changed_at; // or loaded

    // Where the RoomTable keeps it.
    int group;
    ListNode in_ticking;
};

// Absence and stalling count from `now`, so the time that a game was not loaded is charged to
// nobody.
void room_init(Room *room, Game *game, Patience patience, int64_t now);

// The follower must follow nothing, and the seat, if it is one, must be free.
void room_enter(Room *room, Follower *follower, Seat seat);
void room_exit(Follower *follower, int64_t now);

// Like game_check and game_apply, with the room's own rules: a forfeit must wait for its time, and
// a rematch between opponents changes the game only when the second of them asks.
Refusal room_check(const Room *room, Change change, int64_t now);
Refusal room_apply(Room *room, Change change, int64_t now);

// What `seat` asks for with a Claim, and what ends a round whose clock has run out.
Change room_claim(const Room *room, Seat seat, int64_t now);
Change room_time_out(const Room *room);

// If the position after `ply` moves may be analysed, this sets it up on `board`.
Refusal room_position_to_analyze(const Room *room, uint32_t ply, Board *board);

bool room_has_player(const Room *room);

// How long until the round of a person who is away may be claimed; 0 or less if nobody need wait.
int64_t room_ms_until_claim(const Room *room, int64_t now);

// Whether the person to move could lose by stalling, and from when on.
bool room_can_stall(const Room *room);
int64_t room_stalled_at(const Room *room);
