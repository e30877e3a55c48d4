#include "net/refusal.h"

#include "text/invocation.h"

static const char *not_allowed(const WireRequest *request)
{
    switch (request->kind_case) {
    case WIRE_KIND(MOVE):
        return _("Nobody has joined yet.");
    case WIRE_KIND(ANALYZE):
        return _("There are no hints between people. Review the round when it is over.");
    case WIRE_KIND(UNDO):
        return _("Nothing to undo: there is no move that can be taken back.");
    case WIRE_KIND(OFFER):
        return request->offer->kind == TTT__V1__OFFER__KIND__TAKEBACK
                   ? _("You have no move to take back now.")
                   : _("A draw cannot be offered now.");
    case WIRE_KIND(CLAIM):
        return _("You can claim the win only when your opponent has been away long enough, or has "
                 "stalled.");
    case WIRE_KIND(REMATCH):
        return _("There is no finished round to play again.");
    case WIRE_KIND(REMOVE):
        return _("Only root and the daemon's own user can remove a game, over its Unix socket.");
    default:
        return _("That is not allowed now.");
    }
}

Phrase refusal_game_is_gone(unsigned long long game_id)
{
    return phrase(_("The daemon no longer has game %llu."), game_id);
}

Phrase refusal_no_game(unsigned long long game_id, const char *code)
{
    if (*code)
        return phrase(_("No game has the code %s. Check it, and that this is the host's daemon."),
                      code);
    if (game_id == 0)
        return phrase(_("No game is waiting for a player. Start one with: %s host"), invocation());
    return phrase(_("There is no game %llu. See the games with: %s list"), game_id, invocation());
}

static Phrase no_game(const WireRequest *request)
{
    switch (request->kind_case) {
    case WIRE_KIND(RESUME):
        return refusal_game_is_gone(request->resume->game_id);
    case WIRE_KIND(PEEK):
        return refusal_game_is_gone(request->peek->game_id);
    case WIRE_KIND(JOIN):
        return refusal_no_game(request->join->game_id, request->join->code);
    case WIRE_KIND(WATCH):
        return refusal_no_game(request->watch->game_id, request->watch->code);
    case WIRE_KIND(REMOVE):
        return refusal_no_game(request->remove->game_id, "");
    default:
        return phrase("%s", _("That is not allowed now."));
    }
}

static Phrase no_seat(const WireRequest *request)
{
    if (request->kind_case != WIRE_KIND(JOIN))
        return phrase("%s", _("You are only watching this game."));
    unsigned long long game_id = request->join->game_id;
    if (*request->join->code)
        return phrase(_("That game has no free seat. Watch it with: %s watch %s"), invocation(),
                      request->join->code);
    return phrase(_("Game %llu has no free seat. Watch it with: %s watch %llu"), game_id,
                  invocation(), game_id);
}

// The codes whose wording depends on nothing else. NULL for the others.
static const char *plain_refusal(WireErrorCode code)
{
    switch (code) {
    case WIRE_ERROR(STALE):
        return _("The game changed just then. Look again.");
    case WIRE_ERROR(GAME_OVER):
        return _("The round is over.");
    case WIRE_ERROR(NOT_YOUR_TURN):
        return _("It is not your turn.");
    case WIRE_ERROR(OFF_BOARD):
        return _("That cell is off the board.");
    case WIRE_ERROR(CELL_TAKEN):
        return _("That cell is taken.");
    case WIRE_ERROR(STORAGE):
        return _("The daemon cannot store games; its disk may be full.");
    default:
        return NULL;
    }
}

// NULL for a cause that this client does not know: the code then speaks alone.
static const char *known_cause(const WireError *error)
{
    switch (error->cause) {
    case TTT__V1__ERROR__CAUSE__UNFINISHED_GAMES:
        return _("Too many games were left unfinished from here. Wait a second and try again.");
    case TTT__V1__ERROR__CAUSE__WALK_OUTS:
        return _("Too many games were joined and left from here. Wait ten seconds and try again.");
    case TTT__V1__ERROR__CAUSE__WRONG_CODES:
        return _("Too many wrong codes were tried from here. Wait ten seconds and try again.");
    case TTT__V1__ERROR__CAUSE__OFFER_OPEN:
        return _("Another offer is waiting for its answer.");
    case TTT__V1__ERROR__CAUSE__OFFER_REPEATED:
        return _("Your opponent did not accept that, so you cannot offer it again now.");
    case TTT__V1__ERROR__CAUSE__NO_FAIR_OPENING:
        return _("There are fair openings only for gomoku and renju: five in a row on 15x15.");
    case TTT__V1__ERROR__CAUSE__OVERLINE:
        return _("That is forbidden: it would make an overline, of six or more.");
    case TTT__V1__ERROR__CAUSE__DOUBLE_FOUR:
        return _("That is forbidden: it would make a double four.");
    case TTT__V1__ERROR__CAUSE__DOUBLE_THREE:
        return _("That is forbidden: it would make a double three.");
    default:
        return NULL;
    }
}

Phrase refusal_explain(const WireRequest *request, const WireError *error)
{
    RequestKind kind = request->kind_case;
    Phrase detail = phrase_sanitized(error->detail);
    const char *cause = known_cause(error);
    if (cause && error->code == WIRE_ERROR(INVALID) && kind == WIRE_KIND(NEW_GAME) &&
        request->new_game->n_opening > 0)
        return phrase(_("--opening: %s"), cause);
    if (cause)
        return phrase("%s", cause);
    if (error->code == WIRE_ERROR(GAME_OVER) && kind == WIRE_KIND(JOIN))
        return phrase("%s", _("That game was withdrawn by its host."));
    if (error->code == WIRE_ERROR(NO_GAME))
        return no_game(request);
    if (error->code == WIRE_ERROR(NO_SEAT))
        return no_seat(request);
    if (error->code == WIRE_ERROR(NOT_ALLOWED))
        return phrase("%s", not_allowed(request));
    if (error->code == WIRE_ERROR(BUSY))
        return phrase(_("The daemon is busy (%s). Try again later."), detail.text);
    if (error->code == WIRE_ERROR(INVALID) && kind == WIRE_KIND(NEW_GAME))
        return phrase(_("The daemon refuses this board or --opening: %s"), detail.text);
    const char *plain = plain_refusal(error->code);
    return plain ? phrase("%s", plain)
                 : phrase(_("The daemon refused the request: %s"), detail.text);
}

Phrase refusal_explain_closing(const WireError *error)
{
    if (error->code == WIRE_ERROR(STORAGE))
        return phrase("%s", _("it cannot store games"));
    return phrase(error->code == WIRE_ERROR(BUSY) ? _("it is busy (%s)")
                                                  : _("it refused the connection (%s)"),
                  phrase_sanitized(error->detail).text);
}
