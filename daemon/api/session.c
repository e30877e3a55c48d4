#include "session.h"

#include "identity.h"
#include "log.h"
#include "view.h"

#include <assert.h>
#include <stdlib.h>

static void end(Session *session)
{
    session->service->sessions--;
    session->quota.peer->connections--;
    free(session);
}

// Counts the session under that peer, and no longer under any other.
static Refusal count_under(Session *session, PeerIdentity identity)
{
    Service *service = session->service;
    Peer *peer = peers_find(&service->peers, identity, service->now);
    if (!peer)
        return REFUSE_OUT_OF_MEMORY;
    uint64_t limit = service->options->max_per_peer;
    if (limit > 0 && peer->connections >= limit)
        return REFUSE(BUSY, "too many connections from this user or host (--max-per-peer)");
    peer->connections++;
    if (session->quota.peer)
        session->quota.peer->connections--;
    quota_set_peer(&session->quota, peer, store_identity(service->games.writeback.store));
    return GRANTED;
}

static Refusal admit(Service *service, int socket, Session *session)
{
    if (!session)
        return REFUSE_OUT_OF_MEMORY;
    if (service->sessions >= service->options->max_connections)
        return REFUSE(BUSY, "too many connections (--max-connections)");
    *session = (Session){.service = service,
                         .follower.seat = SEAT_NONE,
                         .quota.limit = (int64_t)service->options->max_per_peer};
    return count_under(session, identity_of_socket(socket));
}

Refusal session_change_peer(Session *session, PeerIdentity identity)
{
    Refusal refusal = count_under(session, identity);
    if (!refusal.code)
        connection_set_peer(session->connection, session->quota.peer);
    return refusal;
}

void session_open(void *context, int socket)
{
    Service *service = context;
    Session *session = malloc(sizeof *session);
    Refusal refusal = admit(service, socket, session);
    if (refusal.code) {
        free(session);
        service->refusals++;
        connection_turn_away(service->connections, socket, view_error(refusal), service->now);
        return;
    }
    service->sessions++;
    session->connection =
        connection_open(service->connections, socket, session->quota.peer, session, service->now);
    if (!session->connection) {
        log_error("out of memory: dropping a connection");
        end(session);
    }
}

void session_leave(Session *session)
{
    quota_note_leaving(&session->quota, &session->follower, session->service->now);
    live_games_leave(&session->follower, session->service->now);
}

void session_on_closed(void *owner)
{
    Session *session = owner;
    computer_cancel(&session->analysis.job);
    session_leave(session);
    end(session);
}

void session_note_shown(Session *session, const Room *room)
{
    if (!live_games_is_committed(room))
        connection_await_commit(session->connection);
}

static WireResponse *addressed(const Session *session, uint32_t id, WireResponse *response)
{
    response->id = id;
    if (id != 0)
        response->store_id = store_identity(session->service->games.writeback.store);
    return response;
}

void session_reply(Session *session, uint32_t id, WireResponse *response)
{
    connection_send(session->connection, addressed(session, id, response));
}

// A cell packs into one byte, a move or winning cell into two, and all else into under 2 KiB.
static_assert(5 * BOARD_MAX_CELLS + 2048 <= FRAME_SMALL_MAX, "a game is a small message");

static void send_with_game(Session *session, uint32_t id, WireError *error, bool with_token)
{
    Follower *follower = &session->follower;
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.error = error;
    GameView view;
    if (follower->room) {
        response.game = view_game(&view, follower->room, follower->seat, session->service->now);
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
    WireError error = view_error(refusal);
    if (refusal.code == REFUSAL_STORAGE)
        connection_dismiss(session->connection, error);
    else
        send_with_game(session, id, &error, false);
}

void session_follow(Session *session, Room *room, Seat seat)
{
    Follower *follower = &session->follower;
    int64_t now = session->service->now;
    if (follower->room == room && follower->seat == seat)
        return;
    quota_note_leaving(&session->quota, follower, now);
    Session *replaced = seat != SEAT_NONE ? session_of(room->presence[seat].holder) : NULL;
    if (replaced)
        quota_hand_over(&replaced->quota, &replaced->follower, &session->quota, now);
    live_games_follow(room, follower, seat, session->quota.peer, now);
    if (replaced) {
        WireError error = view_error(REFUSE(REPLACED, "the seat was resumed elsewhere"));
        send_with_game(replaced, 0, &error, false);
    }
}
