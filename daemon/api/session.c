#include "session.h"

#include "log.h"
#include "view.h"

#include <stdlib.h>

static Session *session_of(Follower *follower)
{
    return CONTAINER_OF(follower, Session, follower);
}

static Session *session_in_room(ListNode *node)
{
    return session_of(CONTAINER_OF(node, Follower, in_room));
}

static void end(Session *session)
{
    Service *service = session->service;
    service->sessions--;
    peers_release(service->peers, session->quota.peer, service->now);
    free(session);
}

static Refusal admit(Service *service, int socket, Session *session)
{
    if (service->sessions >= service->options->max_connections)
        return REFUSE(BUSY, "too many connections (--max-connections)");
    Peer *peer = session ? peers_identify(service->peers, socket) : NULL;
    if (!peer)
        return REFUSE_OUT_OF_MEMORY;
    if (!peers_admit(service->peers, peer))
        return REFUSE(BUSY, "too many connections from this user or host (--max-per-peer)");
    *session = (Session){.service = service,
                         .follower.seat = SEAT_NONE,
                         .quota = {.peers = service->peers, .peer = peer}};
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
        connection_turn_away(service->connections, socket, view_error(refusal));
        return;
    }
    service->sessions++;
    session->connection = connection_open(service->connections, socket, session, service->now);
    if (!session->connection) {
        log_error("out of memory: dropping a connection");
        end(session);
    }
}

static void note_leaving(Session *session)
{
    const Room *room = session->follower.room;
    quota_note_leaving(&session->quota, room ? room->game : NULL, session->service->now);
}

void session_on_closed(void *owner)
{
    Session *session = owner;
    computer_cancel(session->service->computer, &session->analysis.job);
    note_leaving(session);
    live_games_leave(&session->follower, session->service->now);
    end(session);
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
    if (session->follower.room != room)
        note_leaving(session);
    Session *replaced =
        session_of(live_games_follow(room, &session->follower, seat, session->service->now));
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
    connection_set_reply_owed(session->connection, true);
    session->analysis.job =
        computer_analyze(session->service->computer, board, send_analysis, session);
}

// A room closes with its last follower, so whoever comes next loads what was really stored.
void sessions_retract(Service *service)
{
    WireError why = view_error(REFUSE(STORAGE, "the last changes could not be stored"));
    for (Room *room; (room = live_games_take_lost(&service->games));) {
        for (ListNode *next = room->followers.first; next;) {
            Session *session = session_in_room(next);
            next = next->next;
            quota_note_leaving(&session->quota, NULL, service->now);
            connection_retract(session->connection, why);
        }
    }
    connections_retract_held(service->connections, why);
}

// A slow reader skips updates, and gets the newest when it has drained.
void sessions_announce(Service *service)
{
    for (Room *room; (room = live_games_take_outdated(&service->games));) {
        for (ListNode *node = room->followers.first; node; node = node->next) {
            Session *session = session_in_room(node);
            if (session->follower.seen_version != room->version &&
                !connection_is_congested(session->connection))
                send_with_game(session, 0, NULL, false);
        }
    }
}

void session_on_drained(void *owner)
{
    Session *session = owner;
    if (session->follower.room)
        live_games_mark_outdated(session->follower.room);
}
