#include "room.h"

void room_init(Room *room, Game *game, int64_t claim_after_ms, int64_t now)
{
    Presence empty = {.empty_since = now};
    *room = (Room){.game = game, .presence = {empty, empty}, .claim_after_ms = claim_after_ms};
}

void room_enter(Room *room, Follower *follower, Seat seat)
{
    *follower = (Follower){.room = room, .seat = seat};
    list_append(&room->followers, &follower->in_room);
    if (seat == SEAT_NONE) {
        room->watchers++;
        return;
    }
    room->presence[seat].holder = follower;
    room->version++;
}

void room_exit(Follower *follower, int64_t now)
{
    Room *room = follower->room;
    list_remove(&follower->in_room);
    if (follower->seat == SEAT_NONE) {
        room->watchers--;
    } else {
        room->presence[follower->seat] = (Presence){.empty_since = now};
        room->version++;
    }
    *follower = (Follower){.seat = SEAT_NONE};
}

bool room_has_player(const Room *room)
{
    return room->presence[SEAT_HOST].holder || room->presence[SEAT_GUEST].holder;
}

static bool is_away(const Room *room, Seat seat)
{
    return game_is_person(room->game, SEAT_GUEST) && !room->presence[seat].holder;
}

static int64_t claim_time(const Room *room, Seat away)
{
    return room->presence[away].empty_since + room->claim_after_ms;
}

int64_t room_ms_until_claim(const Room *room, int64_t now)
{
    for (Seat seat = SEAT_HOST; seat < SEAT_COUNT; seat++)
        if (game_phase(room->game) == PHASE_PLAYING && is_away(room, seat))
            return claim_time(room, seat) - now;
    return 0;
}

static Refusal check_claim(const Room *room, Seat against, int64_t now)
{
    if (!is_away(room, against))
        return REFUSE(NOT_ALLOWED, "the opponent is not a person who is away");
    if (now < claim_time(room, against))
        return REFUSE(NOT_ALLOWED, "the opponent has not been away long enough (--claim-after)");
    return GRANTED;
}

Refusal room_check(const Room *room, Change change, int64_t now)
{
    Refusal refusal = GRANTED;
    if (change.kind == CHANGE_CLAIM)
        refusal = check_claim(room, seat_opposite(change.seat), now);
    return refusal.code ? refusal : game_check(room->game, change);
}

// Notes that `seat` wants the next round, and returns whether the other side does too.
static bool agree_on_rematch(Room *room, Seat seat)
{
    Seat other = seat_opposite(seat);
    if (room->presence[other].wants_rematch || !game_is_person(room->game, other)) {
        room->presence[other].wants_rematch = false;
        return true;
    }
    room->version += !room->presence[seat].wants_rematch;
    room->presence[seat].wants_rematch = true;
    return false;
}

Refusal room_apply(Room *room, Change change, int64_t now)
{
    Refusal refusal = room_check(room, change, now);
    if (refusal.code || (change.kind == CHANGE_REMATCH && !agree_on_rematch(room, change.seat)))
        return refusal;
    room->version++;
    return game_apply(room->game, change);
}

Refusal room_position_to_analyze(const Room *room, uint32_t ply, Board *board)
{
    const Game *game = room->game;
    if (ply > (uint32_t)game->move_count)
        return REFUSE(INVALID, "the round has fewer moves than that");
    game_board(game, (int)ply, board);
    if (board_is_over(board))
        return REFUSE(INVALID, "that position is final");
    if (!game->players[SEAT_GUEST].level && game_phase(game) != PHASE_OVER)
        return REFUSE(NOT_ALLOWED, "there is no analysis during a round between people");
    return GRANTED;
}
