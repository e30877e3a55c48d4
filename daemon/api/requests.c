#include "requests.h"

#include "clock.h"
#include "session.h"
#include "setup.h"
#include "view.h"

#include <stdlib.h>

// In the units of WORK_A_TURN. A change includes its write, and the computer's answer on 3x3 or
// handing that to a thread elsewhere.
enum { CHANGE_WORK = 4, ANALYSIS_WORK = 20 };

// One request, while it is handled.
typedef struct {
    Session *session;
    const WireRequest *request;
    LiveGames *games;
    Quota *quota;
    int64_t now;
    Room *room;   // the followed game
    Seat seat;    // in it
    Room *opened; // a game that the request names
    int64_t work; // what it costs, apart from the store and the messages
} Call;

static Refusal ping(Call *call)
{
    session_reply(call->session, call->request->id, &(WireResponse)TTT__V1__RESPONSE__INIT);
    return GRANTED;
}

static Refusal get_status(Call *call)
{
    const Service *service = call->session->service;
    WireStatus status = TTT__V1__STATUS__INIT;
    status.version = VERSION;
    status.uptime_seconds = (uint64_t)((call->now - service->started) / SECOND_MS);
    status.connections = service->sessions;
    status.live_games = (uint32_t)call->games->rooms.count;
    status.stored_games = writeback_game_count(&call->games->writeback);
    status.moves = call->games->moves;
    status.refusals = service->refusals;
    status.searches = computer_job_count(service->computer);
    status.idle_timeout_seconds = (uint32_t)service->options->idle_timeout_seconds;
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.status = &status;
    session_reply(call->session, call->request->id, &response);
    return GRANTED;
}

static Refusal list_games(Call *call)
{
    const Ttt__V1__ListGames *asked = call->request->list_games;
    const RoomTable *table = &call->games->rooms;
    size_t limit = asked->limit > 0 && asked->limit < GAME_LIST_MAX ? asked->limit : GAME_LIST_MAX;
    SummaryView views[GAME_LIST_MAX];
    WireGame *games[GAME_LIST_MAX];
    WireGameList list = TTT__V1__GAME_LIST__INIT;
    list.games = games;
    list.total = (uint32_t)room_table_count_listed(table, asked->waiting_only);

    for (uint64_t after_id = asked->after_id;; list.n_games++) {
        size_t place = asked->offset + list.n_games;
        const Room *room = !asked->lobby_order
                               ? room_table_next_listed(table, after_id, asked->waiting_only)
                           : place < list.total ? room_table_listed_at(table, place)
                                                : NULL;
        list.more = room != NULL;
        if (!room || list.n_games == limit)
            break;
        Seat seat = room == call->room ? call->seat : SEAT_NONE;
        games[list.n_games] = view_summary(&views[list.n_games], room, seat, call->now);
        session_note_shown(call->session, room);
        after_id = room->game->id;
    }
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.game_list = &list;
    session_reply(call->session, call->request->id, &response);
    return GRANTED;
}

static Owner owner_of(const Call *call)
{
    return quota_owner(call->quota, store_identity(call->games->writeback.store));
}

static Refusal make_room(Call *call)
{
    Retention *retention = &call->games->retention;
    Refusal refusal = retention_make_room(retention, owner_of(call), call->now, &call->work);
    // Whoever has just finished a game can always have its place.
    const Room *room = call->room;
    if (!refusal.code || !room || game_phase(room->game) != PHASE_OVER ||
        room->followers.first != room->followers.last || live_games_owner(room) != owner_of(call))
        return refusal;
    session_leave(call->session);
    return retention_make_room(retention, owner_of(call), call->now, &call->work);
}

static Refusal new_game(Call *call)
{
    Game *game = NULL;
    call->work += 2 * CHANGE_WORK;
    Refusal refusal = setup_game(call->request->new_game, &game);
    if (!refusal.code)
        refusal = quota_check_new_game(call->quota, call->now);
    if (!refusal.code)
        refusal = make_room(call);
    if (refusal.code) {
        free(game);
        return refusal;
    }
    Room *room = live_games_create(call->games, game, owner_of(call), call->now);
    if (!room)
        return REFUSE_OUT_OF_MEMORY;
    session_follow(call->session, room, SEAT_HOST);
    quota_note_new_game(call->quota, call->now);
    return GRANTED;
}

static Refusal open_game(Call *call, uint64_t id, const uint8_t *token)
{
    return live_games_open(call->games, id, token, &call->opened, call->now);
}

static Refusal open_longest_waiting(Call *call)
{
    Room *room = room_table_next_listed(&call->games->rooms, 0, true);
    if (room && room == call->room && call->seat == SEAT_HOST)
        room = room_table_next_listed(&call->games->rooms, room->game->id, true);
    call->opened = room;
    return room ? GRANTED : REFUSE(NO_GAME, "no game is waiting");
}

static Refusal return_to_seat(Call *call, Seat seat)
{
    quota_note_return(call->quota, call->opened, seat);
    session_follow(call->session, call->opened, seat);
    return GRANTED;
}

static Refusal join(Call *call)
{
    const Ttt__V1__Join *asked = call->request->join;
    Player guest;
    Refusal refusal = setup_guest(asked, &guest);
    if (!refusal.code)
        refusal =
            asked->game_id ? open_game(call, asked->game_id, NULL) : open_longest_waiting(call);
    if (refusal.code)
        return refusal;

    Room *room = call->opened;
    session_note_shown(call->session, room); // even a refusal says who is seated
    if (game_seat_of_token(room->game, guest.token, TOKEN_SIZE) == SEAT_GUEST)
        return return_to_seat(call, SEAT_GUEST);
    if (room == call->room && call->seat == SEAT_HOST && !game_is_seated(room->game, SEAT_GUEST))
        return REFUSE(NOT_ALLOWED, "the host's own connection cannot join");
    Change change = {.kind = CHANGE_JOIN, .seat = SEAT_GUEST, .guest = &guest};
    refusal = room_check(room, change, call->now);
    if (!refusal.code)
        refusal = quota_admit_join(call->quota, call->now);
    if (!refusal.code)
        refusal = live_games_change(room, change, call->quota->peer, call->now);
    if (!refusal.code)
        session_follow(call->session, room, SEAT_GUEST);
    return refusal;
}

static Refusal resume(Call *call)
{
    const Ttt__V1__Resume *asked = call->request->resume;
    const uint8_t *token = asked->token.data;
    if (asked->token.len != TOKEN_SIZE)
        return REFUSE_NO_SUCH_GAME;
    Refusal refusal = open_game(call, asked->game_id, token);
    if (refusal.code)
        return refusal;
    return return_to_seat(call, game_seat_of_token(call->opened->game, token, TOKEN_SIZE));
}

static Refusal watch(Call *call)
{
    Refusal refusal = open_game(call, call->request->watch->game_id, NULL);
    if (!refusal.code)
        session_follow(call->session, call->opened, SEAT_NONE);
    return refusal;
}

static Refusal change_game(Call *call, Change change)
{
    change.seat = call->seat;
    call->work += CHANGE_WORK;
    Refusal refusal = room_check(call->room, change, call->now);
    if (!refusal.code)
        refusal = quota_admit_change(call->quota, call->room->game, call->now);
    return refusal.code ? refusal
                        : live_games_change(call->room, change, call->quota->peer, call->now);
}

static Refusal move(Call *call)
{
    return change_game(call, (Change){.kind = CHANGE_MOVE, .cell = call->request->move->cell});
}

static Refusal resign(Call *call)
{
    if (live_games_owner(call->room) != owner_of(call))
        quota_note_resigning(call->quota, &call->session->follower, call->now);
    return change_game(call, (Change){.kind = CHANGE_RESIGN});
}

static Refusal undo(Call *call)
{
    return change_game(call, (Change){.kind = CHANGE_UNDO});
}

static Refusal rematch(Call *call)
{
    return change_game(call, (Change){.kind = CHANGE_REMATCH});
}

static Refusal claim(Call *call)
{
    return change_game(call, (Change){.kind = CHANGE_CLAIM});
}

static Refusal analyze(Call *call)
{
    Board board;
    Refusal refusal = room_position_to_analyze(call->room, call->request->analyze->ply, &board);
    if (refusal.code)
        return refusal;
    if (call->session->analysis.job)
        return REFUSE(BUSY, "this connection already waits for an analysis");
    call->work += ANALYSIS_WORK;
    session_analyze(call->session, call->request->id, &board);
    return GRANTED;
}

// A number in the request that must equal one of the game's, to show that the sender saw the game
// as it is now. Both are the offsets of a uint32_t; a zeroed Guard asks for nothing.
typedef struct {
    size_t in_request;
    size_t in_game;
} Guard;

#define SAME(Message, field) .guard = {offsetof(Ttt__V1__##Message, field), offsetof(Game, field)}

typedef struct {
    Refusal (*handle)(Call *call);
    enum { NEEDS_NOTHING, NEEDS_GAME, NEEDS_SEAT } needs;
    enum { REPLY_GAME, REPLY_GAME_AND_TOKEN, REPLY_OWN } reply; // if granted
    Guard guard;
} RequestKind;

static const RequestKind KINDS[] = {
    [WIRE_KIND(PING)] = {ping, NEEDS_NOTHING, .reply = REPLY_OWN},
    [WIRE_KIND(NEW_GAME)] = {new_game, NEEDS_NOTHING, .reply = REPLY_GAME_AND_TOKEN},
    [WIRE_KIND(MOVE)] = {move, NEEDS_SEAT, .reply = REPLY_GAME, SAME(Move, revision)},
    [WIRE_KIND(RESIGN)] = {resign, NEEDS_SEAT, .reply = REPLY_GAME, SAME(Resign, round)},
    [WIRE_KIND(UNDO)] = {undo, NEEDS_SEAT, .reply = REPLY_GAME, SAME(Undo, revision)},
    [WIRE_KIND(REMATCH)] = {rematch, NEEDS_SEAT, .reply = REPLY_GAME, SAME(Rematch, round)},
    [WIRE_KIND(RESUME)] = {resume, NEEDS_NOTHING, .reply = REPLY_GAME},
    [WIRE_KIND(JOIN)] = {join, NEEDS_NOTHING, .reply = REPLY_GAME_AND_TOKEN},
    [WIRE_KIND(WATCH)] = {watch, NEEDS_NOTHING, .reply = REPLY_GAME},
    [WIRE_KIND(CLAIM)] = {claim, NEEDS_SEAT, .reply = REPLY_GAME, SAME(Claim, revision)},
    [WIRE_KIND(ANALYZE)] = {analyze, NEEDS_GAME, .reply = REPLY_OWN},
    [WIRE_KIND(LIST_GAMES)] = {list_games, NEEDS_NOTHING, .reply = REPLY_OWN},
    [WIRE_KIND(GET_STATUS)] = {get_status, NEEDS_NOTHING, .reply = REPLY_OWN},
};

static uint32_t number_at(const void *base, size_t offset)
{
    return *(const uint32_t *)((const char *)base + offset);
}

static bool is_current(const WireRequest *request, Guard guard, const Game *game)
{
    const void *message = request->ping; // every kind's pointer shares this place in the oneof
    if (request->game_id != 0 && request->game_id != game->id)
        return false;
    return !guard.in_request ||
           number_at(message, guard.in_request) == number_at(game, guard.in_game);
}

static Refusal dispatch(Call *call)
{
    size_t number = call->request->kind_case;
    if (number >= COUNT_OF(KINDS) || !KINDS[number].handle)
        return REFUSE(UNSUPPORTED, "the request has no kind that this daemon knows");
    const RequestKind *kind = &KINDS[number];

    if (kind->needs == NEEDS_SEAT && call->seat == SEAT_NONE)
        return REFUSE(NO_SEAT, "this connection plays in no game");
    if (kind->needs != NEEDS_NOTHING && !call->room)
        return REFUSE(NO_GAME, "this connection follows no game");
    if (kind->needs != NEEDS_NOTHING && !is_current(call->request, kind->guard, call->room->game))
        return REFUSE(STALE, "not the game's id, revision or round");

    Refusal refusal = kind->handle(call);
    if (!refusal.code && kind->reply != REPLY_OWN)
        session_reply_with_game(call->session, call->request->id,
                                kind->reply == REPLY_GAME_AND_TOKEN);
    return refusal;
}

int64_t requests_handle(void *owner, const WireRequest *request)
{
    Session *session = owner;
    Call call = {.session = session,
                 .request = request,
                 .games = &session->service->games,
                 .quota = &session->quota,
                 .now = session->service->now,
                 .room = session->follower.room,
                 .seat = session->follower.seat};
    const Store *store = call.games->writeback.store;
    int64_t store_work_before = store_work(store);
    Refusal refusal = dispatch(&call);
    if (call.opened)
        live_games_close_if_empty(call.opened, call.now);
    if (refusal.code)
        session_refuse(session, request->id, refusal);
    return call.work + store_work(store) - store_work_before;
}
