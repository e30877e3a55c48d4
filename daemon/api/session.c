#include "session.h"

#include "identity.h"
#include "log.h"
#include "view.h"

#include <stdlib.h>

static void end(Session *session)
{
    session->service->sessions--;
    session->quota.peer->connections--;
    free(session);
}

static Refusal admit(Service *service, int socket, Session *session)
{
    if (service->sessions >= service->options->max_connections)
        return REFUSE(BUSY, "too many connections (--max-connections)");
    Peer *peer =
        session ? peers_find(&service->peers, identity_of_socket(socket), service->now) : NULL;
    if (!peer)
        return REFUSE_OUT_OF_MEMORY;
    uint64_t limit = service->options->max_per_peer;
    if (limit > 0 && peer->connections >= limit)
        return REFUSE(BUSY, "too many connections from this user or host (--max-per-peer)");
    *session = (Session){.service = service,
                         .follower.seat = SEAT_NONE,
                         .quota = {.peer = peer, .limit = (int64_t)limit}};
    peer->connections++;
    return GRANTED;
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

void session_reply(Session *session, uint32_t id, WireResponse *response)
{
    response->id = id;
    if (id != 0)
        response->store_id = store_identity(session->service->games.writeback.store);
    connection_send(session->connection, response);
}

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
    session_reply(session, id, &response);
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
    if (follower->room != room || follower->seat != seat)
        quota_note_leaving(&session->quota, follower, now);
    Session *replaced =
        session_of(live_games_follow(room, follower, seat, session->quota.peer, now));
    if (replaced) {
        quota_hand_over(&replaced->quota, &session->quota);
        WireError error = view_error(REFUSE(REPLACED, "the seat was resumed elsewhere"));
        send_with_game(replaced, 0, &error, false);
    }
}

static void send_analysis(void *owner, const Analysis *analysis)
{
    Session *session = owner;
    PendingAnalysis *pending = &session->analysis;
    pending->job = NULL;
    connection_set_reply_owed(session->connection, false);
    if (!analysis) {
        session_refuse(session, pending->request_id, REFUSE(BUSY, "no search could be started"));
        return;
    }
    AnalysisView view;
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.analysis = view_analysis(&view, analysis);
    response.analysis->game_id = pending->game_id;
    response.analysis->revision = pending->revision;
    response.analysis->ply = pending->ply;
    session_reply(session, pending->request_id, &response);
}

void session_analyze(Session *session, uint32_t id, const Board *board)
{
    const Game *game = session->follower.room->game;
    session->analysis =
        (PendingAnalysis){NULL, id, game->id, game->revision, (uint32_t)board->move_count};
    session_note_shown(session, session->follower.room);
    connection_set_reply_owed(session->connection, true);
    session->analysis.job = computer_analyze(session->service->computer, board, session->quota.peer,
                                             send_analysis, session);
}
