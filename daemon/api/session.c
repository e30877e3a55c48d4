#include "session.h"

#include "identity.h"
#include "log.h"
#include "messages.h"

#include <assert.h>
#include <unistd.h>

bool session_is_operator(const Session *session)
{
    PeerIdentity identity = session->quota.peer->identity;
    return identity_is_user(identity, 0) || identity_is_user(identity, geteuid());
}

void session_note_seat(Session *session)
{
    bool is_seatless = session->follower.seat == SEAT_NONE && !session->in_overflow.list;
    peer_set_seatless(session->quota.peer, &session->in_seatless, is_seatless);
}

void session_leave(Session *session)
{
    quota_note_leaving(&session->quota, &session->follower, session->service->now);
    live_games_leave(&session->follower);
    session_note_seat(session);
}

void session_note_shown(Session *session, const Room *room)
{
    if (!live_games_is_committed(room))
        connection_await_commit(session->connection);
}

static WireResponse *addressed(Session *session, uint32_t id, WireResponse *response)
{
    response->id = id;
    if (id == 0)
        return response;
    response->store_id = store_identity(session->service->games.writeback.store);
    if (!session->has_had_reply)
        response->protocol = PROTOCOL_NUMBER;
    session->has_had_reply = true;
    return response;
}

void session_reply(Session *session, uint32_t id, WireResponse *response)
{
    connection_send(session->connection, addressed(session, id, response));
}

// A cell packs into one byte, a move, winning or forbidden cell into two, and all else into under
// 2 KiB.
static_assert(5 * BOARD_MAX_CELLS + 2048 <= FRAME_SMALL_MAX, "a game is a small message");

static void send_with_game(Session *session, uint32_t id, WireError *error, bool with_token)
{
    Follower *follower = &session->follower;
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.error = error;
    GameBuffer buffer;
    if (follower->room) {
        response.game =
            build_game(&buffer, follower->room, follower->seat, &session->service->games.time);
        session_note_shown(session, follower->room);
        follower->seen_version = follower->room->version;
        if (with_token)
            response.token = (ProtobufCBinaryData){
                TOKEN_SIZE, follower->room->game->players[follower->seat].token};
    }
    connection_send_small(session->connection, addressed(session, id, &response));
}

void session_reply_with_game(Session *session, uint32_t id, bool with_token)
{
    send_with_game(session, id, NULL, with_token);
}

void session_refuse(Session *session, uint32_t id, Refusal refusal)
{
    log_debug("refusing a request: %s", refusal.detail);
    session->service->refusals++;
    WireError error = build_error(refusal);
    send_with_game(session, id, &error, false);
}

void session_dismiss(Session *session, Refusal refusal)
{
    session->service->refusals++;
    connection_dismiss(session->connection, build_error(refusal));
}

void session_follow(Session *session, Room *room, Seat seat)
{
    Follower *follower = &session->follower;
    int64_t now = session->service->now;
    if (follower->room == room && follower->seat == seat)
        return;
    quota_note_leaving(&session->quota, follower, now);
    Session *replaced = seat != SEAT_NONE ? session_of(room->presence[seat].holder) : NULL;
    if (replaced) // or two peers could dodge the limits by passing seats to each other
        quota_note_leaving(&replaced->quota, &replaced->follower, now);
    quota_note_entering(&session->quota, room, seat);
    live_games_follow(room, follower, seat, session->quota.peer);
    session_note_seat(session);
    if (replaced) {
        session_note_seat(replaced);
        WireError error = build_error(REFUSE(REPLACED, "the seat was resumed elsewhere"));
        send_with_game(replaced, 0, &error, false);
    }
}
