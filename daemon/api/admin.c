#include "admin.h"

#include "admission.h"
#include "identity.h"
#include "log.h"

#include <inttypes.h>

// The room closes when the last one leaves.
static void remove_followers(Room *room)
{
    for (ListNode *next = room->followers.first; next;) {
        Session *session = session_in_room(next);
        next = next->next;
        live_games_leave(&session->follower); // without a strike
        session_note_seat(session);
        connection_await_commit(session->connection);
        session_refuse(session, 0, REFUSE_FOR(NO_GAME, REMOVED, "the operator removed the game"));
    }
}

Refusal handle_remove(Call *call)
{
    if (!session_is_operator(call->session))
        return REFUSE(NOT_ALLOWED, "only root and the daemon's user may, over the Unix socket");
    uint64_t id = call->request->remove->game_id;
    Row row;
    Refusal refusal = live_games_find_row(call->games, id, &row);
    if (refusal.code)
        return refusal;
    Room *room = room_table_find(&call->games->rooms, id);
    if (room)
        remove_followers(room);
    writeback_delete(&call->games->writeback, &row);
    log_info("removing game %" PRIu64 " for an operator", id);
    connection_await_commit(call->session->connection);
    return call_reply(call, &(WireResponse)TTT__V1__RESPONSE__INIT);
}

// After a SpeakFor the session counts as that address, so it is no longer a gateway.
static bool is_gateway(const Session *session)
{
    const Options *options = session->service->options;
    for (int i = 0; i < options->gateways.count; i++)
        if (identity_is_user(session->quota.peer->identity, options->gateway_uids[i]))
            return true;
    return false;
}

static Refusal count_as_visitor(Call *call)
{
    PeerIdentity visitor;
    if (!identity_parse(call->request->speak_for->address, &visitor))
        return REFUSE(INVALID, "that is not an IPv4 or IPv6 address");
    if (call->room)
        return REFUSE(NOT_ALLOWED, "this connection already follows a game");
    return admission_change_peer(call->session, visitor);
}

Refusal handle_speak_for(Call *call)
{
    Refusal refusal = is_gateway(call->session) ? count_as_visitor(call) : GRANTED;
    return refusal.code ? refusal : call_reply(call, &(WireResponse)TTT__V1__RESPONSE__INIT);
}
