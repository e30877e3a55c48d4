#include "session.h"

#include "clock.h"
#include "identity.h"
#include "log.h"
#include "messages.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

// Connections beyond --max-connections, on spare descriptors, that only operators may use.
enum { OPERATOR_RESERVE = 4 };

static void leave_peer(Session *session)
{
    if (session->quota.peer)
        session->quota.peer->connections--;
    list_remove(&session->in_peer);
}

static void end(Session *session)
{
    session->service->sessions--;
    leave_peer(session);
    free(session);
}

// Each kind once a minute, so that a flood cannot use up the log's allowance of warnings.
static void warn_of_limit(Service *service, LimitWarning kind, const Peer *peer)
{
    static const char *const TEXTS[LIMIT_WARNING_COUNT] = {
        [WARN_PEER_FULL] = "--max-per-peer reached: refusing connections from",
        [WARN_DAEMON_FULL] = "--max-connections reached: refusing connections from",
        [WARN_EVICTING] = "--max-connections reached: closing connections from",
    };
    if (service->now < service->next_limit_warning_at[kind])
        return;
    service->next_limit_warning_at[kind] = service->now + 60 * SECOND_MS;
    char name[IDENTITY_TEXT_SIZE];
    identity_format(peer->identity, name);
    log_warn("%s %s, which has %" PRIu32, TEXTS[kind], name, peer->connections);
}

// Counts the session under that peer, and no longer under any other.
static Refusal count_under(Session *session, PeerIdentity identity)
{
    Service *service = session->service;
    Peer *peer = peers_find(&service->peers, identity, service->now);
    if (!peer)
        return REFUSE_OUT_OF_MEMORY;
    uint64_t limit = service->options->max_per_peer;
    if (limit > 0 && peer->connections >= limit) {
        warn_of_limit(service, WARN_PEER_FULL, peer);
        return REFUSE(BUSY, "too many connections from this user or host (--max-per-peer)");
    }
    leave_peer(session);
    peer->connections++;
    list_append(&peer->sessions, &session->in_peer);
    quota_set_peer(&session->quota, peer);
    return GRANTED;
}

// Closes the peer's oldest connection that holds no seat, or else its oldest.
static void evict_one(Service *service, const Peer *peer)
{
    ListNode *node = peer->sessions.first;
    while (node && CONTAINER_OF(node, Session, in_peer)->follower.seat != SEAT_NONE)
        node = node->next;
    Session *evicted = CONTAINER_OF(node ? node : peer->sessions.first, Session, in_peer);
    warn_of_limit(service, WARN_EVICTING, peer);
    evicted->quota.is_exempt = true;
    Refusal why = REFUSE(BUSY, "too many connections (--max-connections), and this user or host "
                               "has the most");
    connection_evict(evicted->connection, build_error(why), service->now);
}

bool session_is_operator(const Session *session)
{
    PeerIdentity identity = session->quota.peer->identity;
    return identity_is_user(identity, 0) || identity_is_user(identity, geteuid());
}

// The new session is already counted under its peer. Evicting only from a peer that has more than
// that keeps two peers from evicting each other in turn.
static Refusal check_total_limit(const Session *session)
{
    Service *service = session->service;
    uint64_t limit = service->options->max_connections;
    if (service->sessions < limit)
        return GRANTED;
    const Peer *own = session->quota.peer;
    if (session_is_operator(session) && service->sessions < limit + OPERATOR_RESERVE &&
        own->connections <= limit)
        return GRANTED;
    const Peer *largest = peers_most_connected(&service->peers);
    if (largest->connections <= own->connections)
        return REFUSE(BUSY, "too many connections (--max-connections)");
    evict_one(service, largest);
    return GRANTED;
}

static Refusal admit(Session *session, int socket)
{
    Refusal refusal = count_under(session, identity_of_socket(socket));
    if (refusal.code)
        return refusal;
    refusal = check_total_limit(session);
    if (refusal.code) {
        leave_peer(session);
        warn_of_limit(session->service, WARN_DAEMON_FULL, session->quota.peer);
    }
    return refusal;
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
    Refusal refusal = REFUSE_OUT_OF_MEMORY;
    if (session) {
        *session = (Session){
            .service = service, .follower.seat = SEAT_NONE, .quota.policy = &service->quota_policy};
        refusal = admit(session, socket);
    }
    if (refusal.code) {
        free(session);
        service->refusals++;
        connection_reject(service->connections, socket, build_error(refusal), service->now);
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
    live_games_leave(&session->follower);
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

// A cell packs into one byte, a move or winning cell into two, and all else into under 2 KiB.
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
    if (replaced) // or two peers could dodge the limits by passing seats to each other
        quota_note_leaving(&replaced->quota, &replaced->follower, now);
    quota_note_entering(&session->quota, room, seat);
    live_games_follow(room, follower, seat, session->quota.peer);
    if (replaced) {
        WireError error = build_error(REFUSE(REPLACED, "the seat was resumed elsewhere"));
        send_with_game(replaced, 0, &error, false);
    }
}
