#include "requests.h"

#include "admin.h"
#include "admission.h"
#include "analyzing.h"
#include "join.h"
#include "listing.h"

static Refusal handle_ping(Call *call)
{
    return call_reply(call, &(WireResponse)TTT__V1__RESPONSE__INIT);
}

static Refusal change_game(Call *call, Change change)
{
    change.seat = call->seat;
    call->work += CHANGE_WORK;
    Refusal refusal = room_check(call->room, change, call_game_time(call)->now);
    if (!refusal.code)
        refusal = quota_admit_change(call->quota, call->room, change, call->now);
    return refusal.code ? refusal : live_games_change(call->room, change, call->quota->peer);
}

static Refusal handle_move(Call *call)
{
    return change_game(call, (Change){.kind = CHANGE_MOVE, .cell = call->request->move->cell});
}

static Refusal handle_resign(Call *call)
{
    return change_game(call, (Change){.kind = CHANGE_RESIGN});
}

static Refusal handle_undo(Call *call)
{
    return change_game(call, (Change){.kind = CHANGE_UNDO});
}

static Refusal handle_rematch(Call *call)
{
    return change_game(call, (Change){.kind = CHANGE_REMATCH});
}

static Refusal handle_offer(Call *call)
{
    const Ttt__V1__Offer *asked = call->request->offer;
    const Game *game = call->room->game;
    if (asked->kind < TTT__V1__OFFER__KIND__DRAW || asked->kind > TTT__V1__OFFER__KIND__REMATCH ||
        (uint32_t)asked->action > OFFER_DECLINE)
        return REFUSE(INVALID, "an offer has a known kind and a known action");
    Change change = {.kind = CHANGE_DRAW + (asked->kind - TTT__V1__OFFER__KIND__DRAW),
                     .action = (OfferAction)asked->action};
    if (change.kind == CHANGE_TAKEBACK && change.action == OFFER_PROPOSE &&
        !game_has_opponents(game) && game_is_seated(game, SEAT_GUEST))
        change.kind = CHANGE_UNDO;
    return change_game(call, change);
}

static Refusal handle_claim(Call *call)
{
    return change_game(call, room_claim(call->room, call->seat, call_game_time(call)->now));
}

// A number in the request that must equal one of the game's, to show that the sender saw the game
// as it is now. Both are the offsets of a uint32_t.
typedef struct {
    size_t in_request;
    size_t in_game;
} Guard;

#define SAME(Message, field) .guard = {offsetof(Ttt__V1__##Message, field), offsetof(Game, field)}

typedef struct {
    Refusal (*handle)(Call *call);
    enum { NEEDS_NOTHING, NEEDS_PLACE, NEEDS_SEAT } needs;      // for a place, see admission.h
    enum { REPLY_GAME, REPLY_GAME_AND_TOKEN, REPLY_OWN } reply; // if granted
    Guard guard;                                                // with NEEDS_SEAT
} RequestKind;

static const RequestKind KINDS[] = {
    [WIRE_KIND(PING)] = {handle_ping, NEEDS_NOTHING, .reply = REPLY_OWN},
    [WIRE_KIND(NEW_GAME)] = {handle_new_game, NEEDS_PLACE, .reply = REPLY_GAME_AND_TOKEN},
    [WIRE_KIND(MOVE)] = {handle_move, NEEDS_SEAT, .reply = REPLY_GAME, SAME(Move, revision)},
    [WIRE_KIND(RESIGN)] = {handle_resign, NEEDS_SEAT, .reply = REPLY_GAME, SAME(Resign, round)},
    [WIRE_KIND(UNDO)] = {handle_undo, NEEDS_SEAT, .reply = REPLY_GAME, SAME(Undo, revision)},
    [WIRE_KIND(REMATCH)] = {handle_rematch, NEEDS_SEAT, .reply = REPLY_GAME, SAME(Rematch, round)},
    [WIRE_KIND(OFFER)] = {handle_offer, NEEDS_SEAT, .reply = REPLY_GAME, SAME(Offer, revision)},
    [WIRE_KIND(RESUME)] = {handle_resume, NEEDS_NOTHING, .reply = REPLY_GAME},
    [WIRE_KIND(JOIN)] = {handle_join, NEEDS_PLACE, .reply = REPLY_GAME_AND_TOKEN},
    [WIRE_KIND(WATCH)] = {handle_watch, NEEDS_PLACE, .reply = REPLY_GAME},
    [WIRE_KIND(CLAIM)] = {handle_claim, NEEDS_SEAT, .reply = REPLY_GAME, SAME(Claim, revision)},
    [WIRE_KIND(ANALYZE)] = {handle_analyze, NEEDS_PLACE, .reply = REPLY_OWN},
    [WIRE_KIND(LIST_GAMES)] = {handle_list_games, NEEDS_PLACE, .reply = REPLY_OWN},
    [WIRE_KIND(GET_STATUS)] = {handle_get_status, NEEDS_NOTHING, .reply = REPLY_OWN},
    [WIRE_KIND(PEEK)] = {handle_peek, NEEDS_NOTHING, .reply = REPLY_OWN},
    [WIRE_KIND(REPLAY)] = {handle_replay, NEEDS_PLACE, .reply = REPLY_OWN},
    [WIRE_KIND(REMOVE)] = {handle_remove, NEEDS_NOTHING, .reply = REPLY_OWN},
    [WIRE_KIND(SPEAK_FOR)] = {handle_speak_for, NEEDS_NOTHING, .reply = REPLY_OWN},
    [WIRE_KIND(STOP_ANALYSIS)] = {handle_stop_analysis, NEEDS_NOTHING, .reply = REPLY_OWN},
    [WIRE_KIND(MAKE_PUZZLE)] = {handle_make_puzzle, NEEDS_PLACE, .reply = REPLY_OWN},
    [WIRE_KIND(ATTEMPT)] = {handle_attempt, NEEDS_PLACE, .reply = REPLY_OWN},
};

static uint32_t number_at(const void *base, size_t offset)
{
    return *(const uint32_t *)((const char *)base + offset);
}

static bool is_current(const Call *call, Guard guard)
{
    const void *message = call->request->ping; // the members of a oneof share one pointer
    return call_names_followed_game(call) &&
           number_at(message, guard.in_request) == number_at(call->room->game, guard.in_game);
}

static Refusal dispatch(Call *call)
{
    size_t number = call->request->kind_case;
    if (number >= COUNT_OF(KINDS) || !KINDS[number].handle)
        return REFUSE(UNSUPPORTED, "the request has no kind that this daemon knows");
    const RequestKind *kind = &KINDS[number];

    if (kind->needs == NEEDS_PLACE && call->seat == SEAT_NONE) {
        Refusal refusal = admission_find_place(call->session, &call->work);
        call->is_turned_away = refusal.code;
        if (refusal.code)
            return refusal;
    }
    if (kind->needs == NEEDS_SEAT && call->seat == SEAT_NONE)
        return REFUSE(NO_SEAT, "this connection plays in no game");
    if (kind->needs == NEEDS_SEAT && !is_current(call, kind->guard))
        return REFUSE_STALE;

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
    const Store *store = call_store(&call);
    int64_t store_work_before = store_work(store);
    Refusal refusal = dispatch(&call);
    if (call.opened)
        live_games_close_if_empty(call.opened);
    // On NO_GAME a client deletes its saved seat, so it must not learn of an uncommitted deletion.
    if (refusal.code == REFUSAL_NO_GAME && store_has_deletions(store))
        connection_await_commit(session->connection);
    if (refusal.code == REFUSAL_STORAGE || call.is_turned_away)
        session_dismiss(session, refusal);
    else if (refusal.code)
        session_refuse(session, request->id, refusal);
    return call.work + store_work(store) - store_work_before;
}
