// A game in memory, and who is there. None of the latter is stored.
// The lobby owns each Room and its Game; a Follower belongs to its session.
#pragma once

#include "game.h"

#include <sys/queue.h>

typedef struct Room Room;

typedef struct Follower {
    LIST_ENTRY(Follower) in_room;
    Room *room; // NULL if it follows none
    Seat seat;  // SEAT_NONE for a watcher
    uint32_t seen_version;
} Follower;

typedef struct {
    Follower *holder;
    int64_t empty_since;
    bool wants_rematch;
} Chair;

struct Room {
    Game *game;
    LIST_HEAD(, Follower) followers;
    Chair chairs[SEAT_COUNT];
    uint32_t watchers;
    uint32_t version; // grows with all that followers must hear of, stored or not
    int64_t claim_after_ms;

    // The lobby's own.
    struct Lobby *lobby;
    struct Search *search;
    TAILQ_ENTRY(Room) in_news;
    int64_t touched;
    bool has_news;
    bool is_changed; // since the last commit
    bool has_row;
};

// Absences count from now, so the time that a game was not loaded is charged to nobody.
void room_init(Room *room, Game *game, int64_t claim_after_ms);

void room_enter(Room *room, Follower *follower, Seat seat);
void room_exit(Follower *follower);

bool room_has_player(const Room *room);

// Whether the seat is a person's who is missing from a round between people.
bool room_is_away(const Room *room, Seat seat);

// How much longer that person must stay away for the other to claim the round.
int64_t room_ms_until_claim(const Room *room, Seat away);

// Notes that a seat wants the next round, and returns whether both do now.
bool room_wish_rematch(Room *room, Seat seat);
