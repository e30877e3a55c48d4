#include "join.h"

#include "admission.h"
#include "messages.h"
#include "secrets.h"
#include "setup.h"

#include <stdlib.h>

static Refusal free_game_slot(Call *call)
{
    Retention *retention = &call->games->retention;
    Owner owner = call->quota->owner;
    Refusal refusal = retention_free_slot(retention, owner, &call->work);
    // A player who has just finished a game can always replace it, so leave it and try again.
    const Room *room = call->room;
    if (!refusal.code || !room || game_phase(room->game) != PHASE_OVER ||
        room->followers.first != room->followers.last || live_games_row(room).owner != owner)
        return refusal;
    session_leave(call->session);
    return retention_free_slot(retention, owner, &call->work);
}

static Refusal give_code(Call *call, Game *game)
{
    LoadResult taken;
    do {
        Refusal refusal = secrets_make_code(game->code);
        if (refusal.code)
            return refusal;
        taken = store_find_code(call_store(call), game->code, &(uint64_t){0});
    } while (taken == LOAD_FOUND);
    return taken == LOAD_MISSING ? GRANTED : REFUSE_UNREADABLE;
}

Refusal handle_new_game(Call *call)
{
    Game *game = NULL;
    call->work += 2 * CHANGE_WORK;
    Refusal refusal = setup_game(call->request->new_game, &game, call_game_time(call)->now);
    if (!refusal.code && call->request->new_game->is_private)
        refusal = give_code(call, game);
    if (!refusal.code)
        refusal = quota_try(call->quota, STRIKE_UNFINISHED, call->now);
    if (!refusal.code)
        refusal = free_game_slot(call);
    if (refusal.code) {
        free(game);
        return refusal;
    }
    Room *room = live_games_create(call->games, game, call->quota->owner);
    if (!room)
        return REFUSE_OUT_OF_MEMORY;
    session_follow(call->session, room, SEAT_HOST);
    call->quota->has_played = true;
    return GRANTED;
}

static Refusal open_game(Call *call, uint64_t id, Credentials credentials)
{
    return live_games_open(call->games, id, credentials, &call->opened);
}

static Refusal open_by_id_or_code(Call *call, uint64_t id, const char *typed_code)
{
    if (!*typed_code)
        return open_game(call, id, (Credentials){0});
    Refusal refusal = quota_try(call->quota, STRIKE_WRONG_CODE, call->now);
    if (refusal.code)
        return refusal;
    char code[CODE_LENGTH + 1];
    LoadResult result = secrets_read_code(typed_code, code)
                            ? store_find_code(call_store(call), code, &id)
                            : LOAD_MISSING;
    if (result == LOAD_FOUND)
        return open_game(call, id, (Credentials){.knows_code = true});
    if (result == LOAD_FAILED)
        return REFUSE_UNREADABLE;
    quota_strike(call->quota, STRIKE_WRONG_CODE, call->now);
    return REFUSE_NO_SUCH_GAME;
}

static Refusal open_seat(Call *call, uint64_t id, ProtobufCBinaryData token, Seat *seat)
{
    if (token.len != TOKEN_SIZE)
        return REFUSE_NO_SUCH_GAME;
    Refusal refusal = open_game(call, id, (Credentials){.token = token.data});
    if (!refusal.code)
        *seat = game_seat_of_token(call->opened->game, token.data, token.len);
    return refusal;
}

static Refusal open_longest_waiting(Call *call)
{
    Room *room = room_table_next_listed(&call->games->rooms, 0, WAITING_GROUPS);
    if (room && room == call->room && call->seat == SEAT_HOST)
        room = room_table_next_listed(&call->games->rooms, room->game->id, WAITING_GROUPS);
    call->opened = room;
    return room ? GRANTED : REFUSE(NO_GAME, "no game is waiting");
}

Refusal handle_join(Call *call)
{
    const Ttt__V1__Join *asked = call->request->join;
    Player guest;
    Refusal refusal = setup_guest(asked, &guest);
    if (!refusal.code)
        refusal = asked->game_id || *asked->code
                      ? open_by_id_or_code(call, asked->game_id, asked->code)
                      : open_longest_waiting(call);
    if (refusal.code)
        return refusal;

    Room *room = call->opened;
    session_note_shown(call->session, room); // even a refusal reveals that a seat is taken
    if (game_seat_of_token(room->game, guest.token, TOKEN_SIZE) == SEAT_GUEST) {
        session_follow(call->session, room, SEAT_GUEST);
        return GRANTED;
    }
    if (room == call->room && call->seat == SEAT_HOST && !game_is_seated(room->game, SEAT_GUEST))
        return REFUSE(NOT_ALLOWED, "the host's own connection cannot join");
    Change change = {.kind = CHANGE_JOIN, .seat = SEAT_GUEST, .guest = &guest};
    refusal = room_check(room, change, call_game_time(call)->now);
    if (!refusal.code)
        refusal = quota_try(call->quota, STRIKE_WALK_OUT, call->now);
    if (!refusal.code)
        refusal = live_games_change(room, change, call->quota->peer);
    if (!refusal.code)
        session_follow(call->session, room, SEAT_GUEST);
    return refusal;
}

Refusal handle_resume(Call *call)
{
    const Ttt__V1__Resume *asked = call->request->resume;
    Seat seat;
    Refusal refusal = open_seat(call, asked->game_id, asked->token, &seat);
    if (refusal.code)
        return refusal;
    session_follow(call->session, call->opened, seat);
    // A player for whom there is no place can play from the overflow.
    (void)admission_find_place(call->session, &call->work);
    return GRANTED;
}

Refusal handle_peek(Call *call)
{
    const Ttt__V1__Peek *asked = call->request->peek;
    Seat seat;
    Refusal refusal = open_seat(call, asked->game_id, asked->token, &seat);
    if (refusal.code)
        return refusal;
    GameBuffer buffer;
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.peeked = build_game(&buffer, call->opened, seat, call_game_time(call));
    session_note_shown(call->session, call->opened);
    return call_reply(call, &response);
}

Refusal handle_watch(Call *call)
{
    const Ttt__V1__Watch *asked = call->request->watch;
    Refusal refusal = open_by_id_or_code(call, asked->game_id, asked->code);
    if (!refusal.code && asked->instance && asked->instance != game_instance(call->opened->game))
        refusal = REFUSE_NO_SUCH_GAME;
    if (!refusal.code)
        session_follow(call->session, call->opened, SEAT_NONE);
    return refusal;
}
