// One client: the game it follows, and the messages it is sent.
// A Session lives from admission_accept until its connection closes, and borrows the Service.
#pragma once

#include "quota.h"
#include "service.h"

// A request that waits for its search, and what an Analyze's reply must repeat.
typedef struct {
    Job *job; // NULL if there is none
    uint32_t request_id;
    uint64_t game_id;
    uint32_t revision;
    uint32_t ply;
} PendingAnalysis;

typedef struct {
    Service *service;
    Connection *connection;
    Follower follower;
    Quota quota;
    PendingAnalysis analysis;
    bool has_had_reply;

    // For admission.c.
    int64_t opened_at;
    ListNode in_peer;
    ListNode in_seatless;
    ListNode in_overflow;
} Session;

// Root or the daemon's own user, on a Unix socket, and speaking for nobody else.
bool session_is_operator(const Session *session);

void session_follow(Session *session, Room *room, Seat seat);
void session_leave(Session *session);

// Call it when the session has taken or lost a seat or a place in any other way.
void session_note_seat(Session *session);

// Call it for each room that a reply describes, so that a failed commit can cancel the reply.
void session_note_shown(Session *session, const Room *room);

// Each answers request `id`: with what `response` holds; with the followed game, and the seat's
// token if `with_token`; with a refusal. Id 0 is for what the client did not ask for.
void session_reply(Session *session, uint32_t id, WireResponse *response);
void session_reply_with_game(Session *session, uint32_t id, bool with_token);
void session_refuse(Session *session, uint32_t id, Refusal refusal);

// Ends the connection with that error, and frees the session.
void session_dismiss(Session *session, Refusal refusal);

static inline Session *session_of(Follower *follower)
{
    return CONTAINER_OF(follower, Session, follower);
}

// For a node of a room's `followers`.
static inline Session *session_in_room(ListNode *node)
{
    return session_of(CONTAINER_OF(node, Follower, in_room));
}
