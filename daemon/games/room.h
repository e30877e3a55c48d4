// A room is a game in memory, with its followers: the players and watchers who are connected. This
// module has the rules that depend on who is there: claims, offers, and clocks that wait for a
// player. Only the Game is stored. A Room borrows its Game and its Followers. Times are game time.
#pragma once

#include "game.h"
#include "game_time.h"
#include "list.h"

// How many offers that are not accepted a player may make during a round, and again after it.
enum { OFFERS_PER_ROUND = 3 };

typedef struct Room Room;

typedef struct {
    ListNode in_room;
    Room *room; // NULL if it follows none
    Seat seat;  // SEAT_NONE for a watcher
    uint32_t seen_version;
} Follower;

typedef struct {
    Follower *holder; // NULL while nobody is connected to the seat
    int64_t empty_since;
} Presence;

typedef enum { OFFER_NONE, OFFER_OPEN, OFFER_DECLINED, OFFER_LAPSED } OfferState;

// The newest offer. That it was declined, or lapsed with a move, is kept until the next change.
typedef struct {
    OfferState state;
    ChangeKind kind;
    Seat seat; // of its maker
} Offer;

// What keeps a player from pestering. It outlasts their connection.
typedef struct {
    int unaccepted;
    unsigned blocked; // a bit for each ChangeKind that was turned down since the player last moved
} OfferLimit;

// How long a person may keep the other waiting before the round can be claimed.
typedef struct {
    int64_t absence_ms;
    int64_t stalling_ms; // on the move, in a game without a clock; 0: for ever
} Timeouts;

struct Room {
    Game *game;
    List followers;
    Presence presence[SEAT_COUNT];
    uint32_t watchers;
    uint32_t version; // grows with everything that followers must be told, stored or not
    Timeouts timeouts;
    int64_t changed_at; // or loaded
    bool is_dead;       // game_is_dead, cached
    int64_t grace_end;  // after an outage, the clock of an absent player waits until then
    int taken_back;     // how many moves the last change removed; they are still in game->moves
    Offer offer;
    OfferLimit offer_limits[SEAT_COUNT];

    // For the RoomTable.
    int group;
    ListNode in_timed;
};

// Absence and stalling count from `now`, so nobody is charged for the time that it was not loaded.
void room_init(Room *room, Game *game, Timeouts timeouts, int64_t now);

// The follower must follow nothing, and the seat, if it is one, must be free. A player who leaves
// withdraws their offer of a rematch.
void room_enter(Room *room, Follower *follower, Seat seat);
void room_exit(Follower *follower, int64_t now);

// Like game_check and game_apply, with the room's own rules: a claim or a time-out must be due, and
// a change that needs the opponent's consent only opens an offer until the opponent accepts it.
Refusal room_check(const Room *room, Change change, int64_t now);
Refusal room_apply(Room *room, Change change, int64_t now);

// Copies the open offer of a draw or a take-back into the Game. Returns whether that changed it.
bool room_save_offer(Room *room);

// Whether `seat` could propose that change now, other than by repeating its open offer.
bool room_can_offer(const Room *room, Seat seat, ChangeKind kind);

// The change that a Claim from `seat` asks for.
Change room_claim(const Room *room, Seat seat, int64_t now);

// For RECONNECT_GRACE_MS after an outage, the clock of an absent player is held. Call the first
// when an outage has ended, and the second when a player has come or gone. Each returns whether it
// changed the Game's clock.
bool room_begin_grace(Room *room, const GameTime *time);
bool room_update_clock(Room *room, int64_t now);

// If the position after `ply` moves may be analysed, this sets it up on `board`.
Refusal room_position_to_analyze(const Room *room, uint32_t ply, Board *board);

bool room_has_player(const Room *room);

// How long until the round of a person who is away may be claimed; 0 or less if nobody need wait.
int64_t room_ms_until_claim(const Room *room, int64_t now);

// Whether the person to move could lose by stalling, and from when on.
bool room_can_stall(const Room *room);
int64_t room_stalled_at(const Room *room);
