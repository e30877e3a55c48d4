#include "requests.h"

#include "clock.h"
#include "session.h"
#include "setup.h"
#include "view.h"

#include <stdlib.h>

// One request, while it is handled.
typedef struct {
    Session *session;
    const WireRequest *request;
    LiveGames *games;
    int64_t now;
    Room *room;   // the followed game
    Seat seat;    // in it
    Room *opened; // a game that the request names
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
    const RoomTable *rooms = &call->games->rooms;
    SummaryView views[GAME_LIST_MAX];
    WireGame *games[GAME_LIST_MAX];
    WireGameList list = TTT__V1__GAME_LIST__INIT;
    list.games = games;

    const Room *room = room_table_next_listed(rooms, asked->after_id, asked->waiting_only);
    for (; room && list.n_games < GAME_LIST_MAX; list.n_games++) {
        Seat seat = room == call->room ? call->seat : SEAT_NONE;
        games[list.n_games] = view_summary(&views[list.n_games], room, seat, call->now);
        room = room_table_next_listed(rooms, room->game->id, asked->waiting_only);
    }
    list.more = room != NULL;
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.game_list = &list;
    session_reply(call->session, call->request->id, &response);
    return GRANTED;
}

static Refusal new_game(Call *call)
{
    Game *game = NULL;
    Refusal refusal = setup_game(call->request->new_game, &game);
    if (!refusal.code)
        refusal = quota_check_new_game(&call->session->quota, call->now);
    if (!refusal.code)
        refusal = retention_make_room(&call->games->retention);
    if (refusal.code) {
        free(game);
        return refusal;
    }
    Room *room = live_games_create(call->games, game, call->now);
    if (!room)
        return REFUSE_OUT_OF_MEMORY;
    session_follow(call->session, room, SEAT_HOST);
    quota_note_new_game(&call->session->quota, call->now);
    return GRANTED;
}

static Refusal open_game(Call *call, uint64_t id)
{
    return live_games_open(call->games, id, &call->opened, call->now);
}

static Refusal open_longest_waiting(Call *call)
{
    Room *room = room_table_next_listed(&call->games->rooms, 0, true);
    if (room && room == call->room && call->seat == SEAT_HOST)
        room = room_table_next_listed(&call->games->rooms, room->game->id, true);
    call->opened = room;
    return room ? GRANTED : REFUSE(NO_GAME, "no game is waiting");
}

static Refusal join(Call *call)
{
    const Ttt__V1__Join *asked = call->request->join;
    Player guest;
    Refusal refusal = setup_guest(asked, &guest);
    if (!refusal.code)
        refusal = asked->game_id ? open_game(call, asked->game_id) : open_longest_waiting(call);
    if (refusal.code)
        return refusal;

    Room *room = call->opened;
    if (room == call->room && call->seat == SEAT_HOST && !game_is_seated(room->game, SEAT_GUEST))
        return REFUSE(NOT_ALLOWED, "the host's own connection cannot join");
    bool is_repeated = game_seat_of_token(room->game, guest.token, TOKEN_SIZE) == SEAT_GUEST;
    Change change = {.kind = CHANGE_JOIN, .seat = SEAT_GUEST, .guest = &guest};
    if (!is_repeated)
        refusal = live_games_change(room, change, call->now);
    if (!refusal.code)
        session_follow(call->session, room, SEAT_GUEST);
    return refusal;
}

static Refusal resume(Call *call)
{
    const Ttt__V1__Resume *asked = call->request->resume;
    Refusal refusal = open_game(call, asked->game_id);
    if (refusal.code)
        return refusal;
    Seat seat = game_seat_of_token(call->opened->game, asked->token.data, asked->token.len);
    if (seat == SEAT_NONE)
        return REFUSE_NO_SUCH_GAME;
    session_follow(call->session, call->opened, seat);
    return GRANTED;
}

static Refusal watch(Call *call)
{
    Refusal refusal = open_game(call, call->request->watch->game_id);
    if (!refusal.code)
        session_follow(call->session, call->opened, SEAT_NONE);
    return refusal;
}

static Refusal change_game(Call *call, Change change)
{
    change.seat = call->seat;
    Refusal refusal = room_check(call->room, change, call->now);
    if (!refusal.code)
        refusal = quota_admit_change(&call->session->quota, call->room->game, call->now);
    return refusal.code ? refusal : live_games_change(call->room, change, call->now);
}

static Refusal move(Call *call)
{
    return change_game(call, (Change){.kind = CHANGE_MOVE, .cell = call->request->move->cell});
}

static Refusal resign(Call *call)
{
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

void requests_handle(void *owner, const WireRequest *request)
{
    Session *session = owner;
    Call call = {.session = session,
                 .request = request,
                 .games = &session->service->games,
                 .now = session->service->now,
                 .room = session->follower.room,
                 .seat = session->follower.seat};
    Refusal refusal = dispatch(&call);
    if (call.opened)
        live_games_close_if_empty(call.opened, call.now);
    if (refusal.code)
        session_refuse(session, request->id, refusal);
}
