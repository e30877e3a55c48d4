#include "room.h"

#include "clock.h"

void room_init(Room *room, Game *game, int64_t claim_after_ms)
{
    Chair empty = {.empty_since = clock_ms()};
    *room = (Room){.game = game, .chairs = {empty, empty}, .claim_after_ms = claim_after_ms};
}

void room_enter(Room *room, Follower *follower, Seat seat)
{
    *follower = (Follower){.room = room, .seat = seat};
    LIST_INSERT_HEAD(&room->followers, follower, in_room);
    if (seat == SEAT_NONE) {
        room->watchers++;
        return;
    }
    room->chairs[seat].holder = follower;
    room->version++;
}

void room_exit(Follower *follower)
{
    Room *room = follower->room;
    LIST_REMOVE(follower, in_room);
    if (follower->seat == SEAT_NONE) {
        room->watchers--;
    } else {
        room->chairs[follower->seat] = (Chair){.empty_since = clock_ms()};
        room->version++;
    }
    *follower = (Follower){.seat = SEAT_NONE};
}

bool room_has_player(const Room *room)
{
    return room->chairs[SEAT_HOST].holder || room->chairs[SEAT_GUEST].holder;
}

bool room_is_away(const Room *room, Seat seat)
{
    return game_is_person(room->game, SEAT_GUEST) && !room->chairs[seat].holder;
}

int64_t room_ms_until_claim(const Room *room, Seat away)
{
    return room->chairs[away].empty_since + room->claim_after_ms - clock_ms();
}

bool room_wish_rematch(Room *room, Seat seat)
{
    Seat other = seat_opposite(seat);
    if (room->chairs[other].wants_rematch || !game_is_person(room->game, other)) {
        room->chairs[other].wants_rematch = false;
        return true;
    }
    room->version += !room->chairs[seat].wants_rematch;
    room->chairs[seat].wants_rematch = true;
    return false;
}
