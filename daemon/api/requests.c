#include "requests.h"

#include "clock.h"
#include "session.h"
#include "setup.h"
#include "text.h"
#include "view.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Session *session;
    Service *service;
    const WireRequest *request;
    Room *room;   // the followed game
    Seat seat;    // in it
    Room *opened; // a game that the request names
} Call;

static void send_answer(const Call *call, WireGameList *game_list, WireStatus *status)
{
    WireResponse response = TTT__V1__RESPONSE__INIT;
    response.id = call->request->id;
    response.game_list = game_list;
    response.status = status;
    connection_send(call->session->connection, &response);
}

static Refusal ping(Call *call)
{
    send_answer(call, NULL, NULL);
    return GRANTED;
}

static Refusal get_status(Call *call)
{
    const Service *service = call->service;
    WireStatus status = TTT__V1__STATUS__INIT;
    status.version = VERSION;
    status.uptime_seconds = (uint64_t)((clock_ms() - service->started) / SECOND_MS);
    status.connections = service->sessions;
    status.live_games = lobby_live_games(service->lobby);
    status.stored_games = lobby_stored_games(service->lobby);
    status.moves = lobby_moves(service->lobby);
    status.refusals = service->refusals;
    status.searches = computer_search_count(service->computer);
    status.idle_timeout_seconds = (uint32_t)service->options->idle_timeout_seconds;
    send_answer(call, NULL, &status);
    return GRANTED;
}

static Room *next_listed(const Lobby *lobby, uint64_t after_id, bool waiting_only)
{
    RoomSpan span = lobby_rooms_after(lobby, after_id);
    for (size_t i = 0; i < span.count; i++) {
        Room *room = span.rooms[i];
        if (room_has_player(room) && (!waiting_only || game_phase(room->game) == PHASE_WAITING))
            return room;
    }
    return NULL;
}

static Refusal list_games(Call *call)
{
    const Ttt__V1__ListGames *wish = call->request->list_games;
    SummaryView views[GAME_LIST_MAX];
    WireGame *games[GAME_LIST_MAX];
    WireGameList list = TTT__V1__GAME_LIST__INIT;
    list.games = games;

    const Room *room = next_listed(call->service->lobby, wish->after_id, wish->waiting_only);
    for (; room && list.n_games < GAME_LIST_MAX; list.n_games++) {
        Seat seat = room == call->room ? call->seat : SEAT_NONE;
        games[list.n_games] = view_summary(&views[list.n_games], room, seat);
        room = next_listed(call->service->lobby, room->game->id, wish->waiting_only);
    }
    list.more = room != NULL;
    send_answer(call, &list, NULL);
    return GRANTED;
}

static Refusal new_game(Call *call)
{
    Game *game = NULL;
    Refusal refusal = setup_game(call->request->new_game, &game);
    if (!refusal.code)
        refusal = peers_check_new_game(call->service->peers, call->session->peer);
    if (!refusal.code)
        refusal = retention_make_room(call->service->retention);
    if (refusal.code) {
        free(game);
        return refusal;
    }
    Room *room = lobby_create(call->service->lobby, game);
    if (!room)
        return REFUSE_OUT_OF_MEMORY;
    session_follow(call->session, room, SEAT_HOST);
    call->session->has_played = true;
    peer_note_new_game(call->session->peer);
    return GRANTED;
}

static Refusal open_game(Call *call, uint64_t id)
{
    return lobby_open(call->service->lobby, id, &call->opened);
}

static Refusal open_longest_waiting(Call *call)
{
    Room *room = next_listed(call->service->lobby, 0, true);
    if (room && room == call->room && call->seat == SEAT_HOST)
        room = next_listed(call->service->lobby, room->game->id, true);
    call->opened = room;
    return room ? GRANTED : REFUSE(NO_GAME, "no game is waiting");
}

static Refusal join(Call *call)
{
    const Ttt__V1__Join *wish = call->request->join;
    Player guest;
    Refusal refusal = setup_player(wish->name, &guest);
    if (wish->token.len > 0 && (wish->token.len != TOKEN_SIZE || !wish->game_id))
        return REFUSE(INVALID, "a token is 16 bytes, and needs a game_id");
    if (wish->token.len > 0)
        memcpy(guest.token, wish->token.data, TOKEN_SIZE);
    if (!refusal.code)
        refusal = wish->game_id ? open_game(call, wish->game_id) : open_longest_waiting(call);
    if (refusal.code)
        return refusal;

    Room *room = call->opened;
    if (room == call->room && call->seat == SEAT_HOST && !game_is_seated(room->game, SEAT_GUEST))
        return REFUSE(NOT_ALLOWED, "the host's own connection cannot join");
    if (game_seat_of_token(room->game, guest.token, TOKEN_SIZE) != SEAT_GUEST)
        refusal = lobby_change(room, (Change){CHANGE_JOIN, SEAT_GUEST, NO_CELL, &guest});
    if (!refusal.code)
        session_follow(call->session, room, SEAT_GUEST);
    return refusal;
}

static Refusal resume(Call *call)
{
    const Ttt__V1__Resume *wish = call->request->resume;
    Refusal refusal = open_game(call, wish->game_id);
    if (refusal.code)
        return refusal;
    Seat seat = game_seat_of_token(call->opened->game, wish->token.data, wish->token.len);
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
    Refusal refusal = lobby_change(call->room, change);
    call->session->has_played |= !refusal.code;
    return refusal;
}

static Refusal move(Call *call)
{
    return change_game(call, (Change){.kind = CHANGE_MOVE, .cell = call->request->move->cell});
}

static Refusal resign(Call *call)
{
    return change_game(call, (Change){.kind = CHANGE_RESIGN});
}

// Coming back to a finished game and playing on takes up the store just as a new game does.
static Refusal check_playing_on(Call *call, Change change)
{
    change.seat = call->seat;
    Refusal refusal = game_check(call->room->game, change);
    if (refusal.code || call->session->has_played || game_phase(call->room->game) != PHASE_OVER)
        return refusal;
    refusal = peers_check_new_game(call->service->peers, call->session->peer);
    if (!refusal.code)
        peer_note_new_game(call->session->peer);
    return refusal;
}

static Refusal undo(Call *call)
{
    Change change = {.kind = CHANGE_UNDO};
    Refusal refusal = check_playing_on(call, change);
    return refusal.code ? refusal : change_game(call, change);
}

static Refusal rematch(Call *call)
{
    Change change = {.kind = CHANGE_REMATCH};
    Refusal refusal = check_playing_on(call, change);
    if (refusal.code)
        return refusal;
    lobby_note_news(call->room);
    return room_wish_rematch(call->room, call->seat) ? change_game(call, change) : GRANTED;
}

static Refusal claim(Call *call)
{
    Seat other = seat_opposite(call->seat);
    if (!room_is_away(call->room, other))
        return REFUSE(NOT_ALLOWED, "the opponent is not a person who is away");
    if (room_ms_until_claim(call->room, other) > 0)
        return REFUSE(NOT_ALLOWED, "the opponent has not been away long enough (--claim-after)");
    return change_game(call, (Change){.kind = CHANGE_CLAIM});
}

static Refusal analyze(Call *call)
{
    const Game *game = call->room->game;
    uint32_t ply = call->request->analyze->ply;
    if (ply > (uint32_t)game->move_count)
        return REFUSE(INVALID, "the round has fewer moves than that");
    Board board;
    game_board(game, (int)ply, &board);
    if (board_is_over(&board))
        return REFUSE(INVALID, "that position is final");
    if (!game->players[SEAT_GUEST].level && game_phase(game) != PHASE_OVER)
        return REFUSE(NOT_ALLOWED, "there is no analysis during a round between people");
    if (call->session->question.search)
        return REFUSE(BUSY, "this connection already waits for an analysis");
    session_analyze(call->session, call->request->id, &board);
    return GRANTED;
}

typedef struct {
    enum { NEEDS_NOTHING, NEEDS_GAME, NEEDS_SEAT } needs;
    enum { REPLY_GAME, REPLY_GAME_AND_TOKEN, REPLY_OWN } reply; // if granted
    Refusal (*handle)(Call *call);
} RequestKind;

static const RequestKind KINDS[] = {
    [WIRE_KIND(PING)] = {NEEDS_NOTHING, REPLY_OWN, ping},
    [WIRE_KIND(NEW_GAME)] = {NEEDS_NOTHING, REPLY_GAME_AND_TOKEN, new_game},
    [WIRE_KIND(MOVE)] = {NEEDS_SEAT, REPLY_GAME, move},
    [WIRE_KIND(RESIGN)] = {NEEDS_SEAT, REPLY_GAME, resign},
    [WIRE_KIND(UNDO)] = {NEEDS_SEAT, REPLY_GAME, undo},
    [WIRE_KIND(REMATCH)] = {NEEDS_SEAT, REPLY_GAME, rematch},
    [WIRE_KIND(RESUME)] = {NEEDS_NOTHING, REPLY_GAME, resume},
    [WIRE_KIND(JOIN)] = {NEEDS_NOTHING, REPLY_GAME_AND_TOKEN, join},
    [WIRE_KIND(WATCH)] = {NEEDS_NOTHING, REPLY_GAME, watch},
    [WIRE_KIND(CLAIM)] = {NEEDS_SEAT, REPLY_GAME, claim},
    [WIRE_KIND(ANALYZE)] = {NEEDS_GAME, REPLY_OWN, analyze},
    [WIRE_KIND(LIST_GAMES)] = {NEEDS_NOTHING, REPLY_OWN, list_games},
    [WIRE_KIND(GET_STATUS)] = {NEEDS_NOTHING, REPLY_OWN, get_status},
};

// Whether the sender saw the game as it is now.
static bool is_current(const WireRequest *request, const Game *game)
{
    if (request->game_id != 0 && request->game_id != game->id)
        return false;
    switch (request->kind_case) {
    case WIRE_KIND(MOVE):
        return request->move->revision == game->revision;
    case WIRE_KIND(UNDO):
        return request->undo->revision == game->revision;
    case WIRE_KIND(CLAIM):
        return request->claim->revision == game->revision;
    case WIRE_KIND(RESIGN):
        return request->resign->round == game->round;
    case WIRE_KIND(REMATCH):
        return request->rematch->round == game->round;
    default:
        return true;
    }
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
    if (kind->needs != NEEDS_NOTHING && !is_current(call->request, call->room->game))
        return REFUSE(STALE, "not the game's id, revision or round");

    Refusal refusal = kind->handle(call);
    if (!refusal.code && kind->reply != REPLY_OWN)
        session_reply(call->session, call->request->id, kind->reply == REPLY_GAME_AND_TOKEN);
    return refusal;
}

void requests_handle(void *owner, const WireRequest *request)
{
    Session *session = owner;
    const Follower *follower = &session->follower;
    Call call = {session, session->service, request, follower->room, follower->seat, NULL};
    size_t kind = request->kind_case;
    session->names_store = kind == WIRE_KIND(NEW_GAME) || kind == WIRE_KIND(JOIN) ||
                           kind == WIRE_KIND(RESUME) || kind == WIRE_KIND(WATCH);
    Refusal refusal = dispatch(&call);
    if (call.opened)
        lobby_close_if_empty(call.opened);
    if (refusal.code)
        session_refuse(session, request->id, refusal);
}
