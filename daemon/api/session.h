// One client: the game it follows, and the messages it is sent.
// A Session lives from session_open until its connection closes, and borrows the Service.
#pragma once

#include "connection.h"
#include "peers.h"
#include "retention.h"

// What requests work with. The server owns it and all that it points to.
typedef struct {
    const Options *options;
    Computer *computer;
    Lobby *lobby;
    Retention *retention;
    Peers *peers;
    Connections *connections;
    uint64_t store_id;
    int64_t started;
    uint32_t sessions;
    uint64_t refusals;
} Service;

typedef struct {
    Search *search; // NULL unless an answer is awaited
    uint32_t request_id;
    uint64_t game_id;
    uint32_t revision;
    uint32_t ply;
} Question;

typedef struct {
    Follower follower; // first, so that the lobby's callbacks find the session
    Service *service;
    Connection *connection;
    Peer *peer;
    Question question;
    bool names_store; // the request in hand enters a game
    bool has_played;  // it changed the game that it follows
} Session;

#define REFUSE_NOT_STORED REFUSE(STORAGE, "the last changes could not be stored")

// Takes over the socket, and turns it away if a limit is reached.
void session_open(Service *service, int socket);

void session_follow(Session *session, Room *room, Seat seat);

// Sends the reply to request `id` with the followed game, and the seat's token if `with_token`.
void session_reply(Session *session, uint32_t id, bool with_token);
void session_refuse(Session *session, uint32_t id, Refusal refusal);

// Sends an analysis of `board` as the reply to request `id`, now or when it is ready.
void session_analyze(Session *session, uint32_t id, const Board *board);

// For the connection's and the lobby's callbacks.
void session_on_drained(void *owner);
void session_on_closed(void *owner);
void session_on_news(Follower *follower);
void session_on_lost_game(Follower *follower);
