#include "listing.h"

#include "clock.h"
#include "identity.h"
#include "messages.h"
#include "version.h"

enum { STATUS_WORK = 6 }; // two system calls, for the size of the store

Refusal handle_get_status(Call *call)
{
    const Service *service = call->session->service;
    WireStatus status = TTT__V1__STATUS__INIT;
    status.version = VERSION;
    status.commit = (char *)VERSION_COMMIT; // packing only reads it
    status.uptime_seconds = (uint64_t)((call->now - service->started) / SECOND_MS);
    status.connections = service->sessions;
    status.live_games = (uint32_t)call->games->rooms.count;
    status.stored_games = writeback_game_count(&call->games->writeback);
    status.moves = call->games->moves;
    status.refusals = service->refusals;
    status.searches = computer_job_count(service->computer);
    status.searches_waiting = computer_queued_count(service->computer);
    status.store_errors = store_error_count(call_store(call));
    status.store_bytes = store_size(call_store(call));
    status.idle_timeout_seconds = (uint32_t)service->options->idle_timeout_seconds;
    call->work += STATUS_WORK;
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.status = &status;
    return call_reply(call, &response);
}

typedef struct {
    SummaryBuffer summary;
    char peers[SEAT_COUNT][IDENTITY_TEXT_SIZE];
} ListedGame;

static void name_peers(ListedGame *listed, const Room *room)
{
    for (Seat seat = SEAT_HOST; seat < SEAT_COUNT; seat++) {
        const Session *holder = session_of(room->presence[seat].holder);
        if (holder) {
            identity_format(holder->quota.peer->identity, listed->peers[seat]);
            listed->summary.players[seat].peer = listed->peers[seat];
        }
    }
}

static GroupRange groups_for(const Call *call)
{
    const Ttt__V1__ListGames *asked = call->request->list_games;
    if (asked->private_only)
        return session_is_operator(call->session) ? PRIVATE_GROUPS : (GroupRange){0};
    return asked->waiting_only ? WAITING_GROUPS : PUBLIC_GROUPS;
}

// The room that follows `count` listed ones, of which the last had `last_id`.
static const Room *next_room(const Call *call, size_t count, uint64_t last_id)
{
    const Ttt__V1__ListGames *asked = call->request->list_games;
    const RoomTable *table = &call->games->rooms;
    if (!asked->lobby_order || asked->private_only)
        return room_table_next_listed(table, last_id, groups_for(call));
    size_t place = asked->offset + count;
    bool is_listed = place < room_table_count_listed(table, groups_for(call));
    return is_listed ? room_table_listed_at(table, place) : NULL;
}

Refusal handle_list_games(Call *call)
{
    const Ttt__V1__ListGames *asked = call->request->list_games;
    size_t limit = asked->limit > 0 && asked->limit < GAME_LIST_MAX ? asked->limit : GAME_LIST_MAX;
    bool shows_peers = session_is_operator(call->session);
    ListedGame listed[GAME_LIST_MAX];
    WireGame *games[GAME_LIST_MAX];

    size_t count = 0;
    const Room *room = next_room(call, 0, asked->after_id);
    for (; room && count < limit; room = next_room(call, ++count, room->game->id)) {
        Seat seat = room == call->room ? call->seat : SEAT_NONE;
        games[count] = build_summary(&listed[count].summary, room, seat, call_game_time(call));
        games[count]->is_private = asked->private_only;
        games[count]->code = NULL; // even an operator may not enter a private game
        if (shows_peers)
            name_peers(&listed[count], room);
        session_note_shown(call->session, room);
    }
    call->work += 1 + (int64_t)count;
    WireGameList list = TTT__V1__GAME_LIST__INIT;
    list.games = games;
    list.n_games = count;
    list.more = room != NULL;
    list.total = (uint32_t)room_table_count_listed(&call->games->rooms, groups_for(call));
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.game_list = &list;
    return call_reply(call, &response);
}
