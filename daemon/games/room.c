#include "room.h"

void room_init(Room *room, Game *game, Patience patience, int64_t now)
{
    Presence empty = {.empty_since = now};
    *room =
        (Room){.game = game, .presence = {empty, empty}, .patience = patience, .changed_at = now};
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
    return game_has_opponents(room->game) && !room->presence[seat].holder;
}

static int64_t claim_time(const Room *room, Seat away)
{
    return room->presence[away].empty_since + room->patience.absence_ms;
}

int64_t room_ms_until_claim(const Room *room, int64_t now)
{
    for (Seat seat = SEAT_HOST; seat < SEAT_COUNT; seat++)
        if (game_phase(room->game) == PHASE_PLAYING && is_away(room, seat))
            return claim_time(room, seat) - now;
    return 0;
}

bool room_can_stall(const Room *room)
{
    const Game *game = room->game;
    return room->patience.stalling_ms > 0 && game_has_opponents(game) && game->clock.base_ms == 0 &&
           game_phase(game) == PHASE_PLAYING;
}

int64_t room_stalled_at(const Room *room)
{
    return room->changed_at + room->patience.stalling_ms;
}

static bool has_forfeited(const Room *room, Seat seat, Forfeit forfeit, int64_t now)
{
    bool is_to_move = seat == game_seat_to_move(room->game);
    if (forfeit == FORFEIT_TIME)
        return is_to_move && now >= game_time_out_at(room->game);
    if (forfeit == FORFEIT_STALLING)
        return is_to_move && room_can_stall(room) && now >= room_stalled_at(room);
    return is_away(room, seat) && now >= claim_time(room, seat);
}

Change room_claim(const Room *room, Seat seat, int64_t now)
{
    bool was_absent = has_forfeited(room, seat_opposite(seat), FORFEIT_ABSENCE, now);
    return (Change){.kind = CHANGE_FORFEIT,
                    .seat = seat,
                    .forfeit = was_absent ? FORFEIT_ABSENCE : FORFEIT_STALLING};
}

Change room_time_out(const Room *room)
{
    Seat winner = seat_opposite(game_seat_to_move(room->game));
    return (Change){.kind = CHANGE_FORFEIT, .seat = winner, .forfeit = FORFEIT_TIME};
}

Refusal room_check(const Room *room, Change change, int64_t now)
{
    if (change.kind == CHANGE_FORFEIT &&
        !has_forfeited(room, seat_opposite(change.seat), change.forfeit, now))
        return REFUSE(NOT_ALLOWED, "the opponent is not a person who has been away, or has "
                                   "stalled, for long enough (--claim-after, --stall-after)");
    return game_check(room->game, change);
}

// Notes that `seat` wants the next round, and returns whether the other side does too.
static bool agree_on_rematch(Room *room, Seat seat)
{
    Seat other = seat_opposite(seat);
    if (room->presence[other].wants_rematch || !game_has_opponents(room->game)) {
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
    room->changed_at = now;
    return game_apply(room->game, change, now);
}

Refusal room_position_to_analyze(const Room *room, uint32_t ply, Board *board)
{
    const Game *game = room->game;
    if (ply > (uint32_t)game->move_count)
        return REFUSE(INVALID, "the round has fewer moves than that");
    game_board(game, (int)ply, board);
    if (board_is_over(board))
        return REFUSE(INVALID, "that position is final");
    if (!game->players[SEAT_GUEST].level && !game->is_together && game_phase(game) != PHASE_OVER)
        return REFUSE(NOT_ALLOWED, "there is no analysis during a round between people");
    return GRANTED;
}
