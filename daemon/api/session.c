#include "session.h"

#include "log.h"
#include "view.h"

#include <stdlib.h>

static void end(Session *session)
{
    session->service->sessions--;
    peers_release(session->service->peers, session->peer);
    free(session);
}

static Refusal admit(Service *service, int socket, Session *session)
{
    if (!session)
        return REFUSE_OUT_OF_MEMORY;
    if (service->sessions >= service->options->max_connections)
        return REFUSE(BUSY, "too many connections (--max-connections)");
    *session = (Session){.follower.seat = SEAT_NONE, .service = service};
    return peers_admit(service->peers, socket, &session->peer);
}

void session_open(Service *service, int socket)
{
    Session *session = malloc(sizeof *session);
    Refusal refusal = admit(service, socket, session);
    if (refusal.code) {
        free(session);
        service->refusals++;
        connection_turn_away(service->connections, socket, refusal);
        return;
    }
    service->sessions++;
    session->connection = connection_open(service->connections, socket, session);
    if (!session->connection) {
        log_error("out of memory: dropping a connection");
        end(session);
    }
}

static void account_for_leaving(Session *session)
{
    const Room *room = session->follower.room;
    if (room && session->has_played && game_phase(room->game) != PHASE_OVER)
        peer_note_abandoned_game(session->peer);
    session->has_played = false;
}

void session_on_closed(void *owner)
{
    Session *session = owner;
    computer_cancel(session->service->computer, &session->question.search);
    account_for_leaving(session);
    lobby_leave(&session->follower);
    end(session);
}

static void send_with_game(Session *session, uint32_t id, WireError *error, bool with_token)
{
    Follower *follower = &session->follower;
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.id = id;
    response.error = error;
    response.store_id = id != 0 && session->names_store ? session->service->store_id : 0;
    GameView view;
    if (follower->room) {
        response.game = view_game(&view, follower->room, follower->seat);
        follower->seen_version = follower->room->version;
        if (with_token)
            response.token = (ProtobufCBinaryData){
                TOKEN_SIZE, follower->room->game->players[follower->seat].token};
    }
    connection_send(session->connection, &response);
}

void session_reply(Session *session, uint32_t id, bool with_token)
{
    send_with_game(session, id, NULL, with_token);
}

void session_refuse(Session *session, uint32_t id, Refusal refusal)
{
    log_debug("refusing a request: %s", refusal.detail);
    session->service->refusals++;
    if (refusal.code == REFUSAL_STORAGE) {
        connection_dismiss(session->connection, refusal);
        return;
    }
    WireError error = view_error(refusal);
    send_with_game(session, id, &error, false);
}

void session_follow(Session *session, Room *room, Seat seat)
{
    if (session->follower.room != room)
        account_for_leaving(session);
    Session *replaced = (Session *)lobby_follow(room, &session->follower, seat);
    if (replaced) {
        WireError error = view_error(REFUSE(REPLACED, "the seat was resumed elsewhere"));
        session->has_played |= replaced->has_played;
        replaced->has_played = false;
        send_with_game(replaced, 0, &error, false);
    }
}

// A slow reader skips updates, and gets the newest when it has caught up.
void session_on_news(Follower *follower)
{
    Session *session = (Session *)follower;
    if (!connection_is_congested(session->connection))
        send_with_game(session, 0, NULL, false);
}

void session_on_drained(void *owner)
{
    Session *session = owner;
    if (session->follower.room)
        lobby_note_news(session->follower.room);
}

void session_on_lost_game(Follower *follower)
{
    Session *session = (Session *)follower;
    session->has_played = false; // it does not leave by choice
    connection_retract(session->connection, REFUSE_NOT_STORED);
}

static void send_analysis(void *owner, const Analysis *analysis)
{
    Session *session = owner;
    Question *question = &session->question;
    question->search = NULL;
    connection_set_reply_owed(session->connection, false);
    if (!analysis) {
        session_refuse(session, question->request_id, REFUSE(BUSY, "no search could be started"));
        return;
    }
    AnalysisView view;
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.id = question->request_id;
    response.analysis = view_analysis(&view, analysis);
    response.analysis->game_id = question->game_id;
    response.analysis->revision = question->revision;
    response.analysis->ply = question->ply;
    connection_send(session->connection, &response);
}

void session_analyze(Session *session, uint32_t id, const Board *board)
{
    const Game *game = session->follower.room->game;
    session->question = (Question){NULL, id, game->id, game->revision, (uint32_t)board->move_count};
    connection_set_reply_owed(session->connection, true);
    session->question.search =
        computer_analyze(session->service->computer, board, send_analysis, session);
}
