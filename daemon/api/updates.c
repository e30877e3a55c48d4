#include "updates.h"

#include "messages.h"
#include "session.h"

// A game's countdowns are as of the moment of packing, so a slow reader needs a fresh frame.
enum { SHARED_UPDATE_LIFE_MS = 100 };

// A room closes with its last follower, so whoever comes next loads what was really stored.
void updates_retract(Service *service)
{
    for (Room *room; (room = live_games_take_lost(&service->games));) {
        for (ListNode *node = room->followers.first; node; node = node->next) {
            session_in_room(node)->quota.is_exempt = true;
            connection_await_commit(session_in_room(node)->connection);
        }
    }
    connections_retract(service->connections,
                        build_error(REFUSE(STORAGE, "the last changes could not be stored")));
}

static bool is_behind(const Follower *follower)
{
    return follower->room && follower->seen_version != follower->room->version;
}

void updates_schedule(Service *service)
{
    for (Room *room; (room = live_games_take_outdated(&service->games));)
        for (ListNode *node = room->followers.first; node; node = node->next)
            if (is_behind(&session_in_room(node)->follower))
                connection_ask_to_update(session_in_room(node)->connection);
}

const FrameQueue *updates_for_watchers(SharedUpdate *update, const Room *room, const GameTime *time)
{
    int64_t now = time->now;
    if (frame_queue_size(&update->frame) > 0 && update->version == room->version &&
        now < update->packed_at + SHARED_UPDATE_LIFE_MS)
        return &update->frame;
    frame_queue_clear(&update->frame);
    update->version = room->version;
    update->packed_at = now;
    GameBuffer buffer;
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.game = build_game(&buffer, room, SEAT_NONE, time);
    return frame_queue_add_message(&update->frame, &response.base) ? &update->frame : NULL;
}

void updates_send(void *owner)
{
    Session *session = owner;
    Follower *follower = &session->follower;
    if (!is_behind(follower)) // a reply has told it meanwhile
        return;
    Room *room = follower->room;
    const FrameQueue *shared = follower->seat == SEAT_NONE
                                   ? updates_for_watchers(live_games_shared_update(room), room,
                                                          &session->service->games.time)
                                   : NULL;
    if (shared)
        connection_send_frames(session->connection, shared);
    else
        session_reply_with_game(session, 0, false);
    follower->seen_version = room->version;
}
