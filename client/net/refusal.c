#include "net/refusal.h"

#include "game/verbs.h"
#include "net/compat.h"
#include "text/invocation.h"

static const char *not_allowed(RequestKind kind, Offer offer)
{
    for (Verb verb = VERB_NONE; verb < VERB_COUNT; verb++)
        if (verb_info(verb)->request == kind && verb_info(verb)->offer == offer &&
            verb_info(verb)->not_allowed)
            return _(verb_info(verb)->not_allowed);
    return kind == WIRE_KIND(REMOVE)
               ? _("Only root and the daemon's own user can remove a game, over its Unix socket.")
               : _("That is not allowed now.");
}

Phrase refusal_no_game(RequestKind kind, unsigned long long game_id)
{
    if (kind == WIRE_KIND(RESUME))
        return phrase(_("The daemon no longer has game %llu."), game_id);
    if (game_id == 0)
        return phrase(_("No game is waiting for a player. Start one with: %s host"), invocation());
    return phrase(_("There is no game %llu. See the games with: %s list"), game_id, invocation());
}

static Phrase no_seat(RequestKind kind, unsigned long long game_id)
{
    if (kind == WIRE_KIND(JOIN))
        return phrase(_("Game %llu has no free seat. Watch it with: %s watch %llu"), game_id,
                      invocation(), game_id);
    return phrase("%s", _("You are only watching this game."));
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
    case TTT__V1__ERROR__CAUSE__OFFER_UNSEEN:
        return _(
            "Your opponent's program is too old to show that offer, so it cannot be answered.");
    case TTT__V1__ERROR__CAUSE__NO_FAIR_OPENING:
        return _(
            "There are fair openings only for gomoku: 15x15, with five in a row or exactly five.");
    case TTT__V1__ERROR__CAUSE__REMOVED:
        return _("The operator removed this game.");
    default:
        return NULL;
    }
}

static Phrase explain_error(const WireError *error, const Request *request)
{
    RequestKind kind = request->kind;
    uint64_t game_id = request->game_id;
    Phrase detail = phrase_sanitized(error->detail);
    const char *cause = known_cause(error);
    if (cause)
        return phrase("%s", cause);
    if (error->code == WIRE_ERROR(GAME_OVER) && kind == WIRE_KIND(JOIN))
        return phrase("%s", _("That game was withdrawn by its host."));
    if (error->code == WIRE_ERROR(NO_GAME))
        return refusal_no_game(kind, game_id);
    if (error->code == WIRE_ERROR(NO_SEAT))
        return no_seat(kind, game_id);
    if (error->code == WIRE_ERROR(NOT_ALLOWED))
        return phrase("%s", not_allowed(kind, request->offer));
    if (error->code == WIRE_ERROR(BUSY))
        return phrase(_("The daemon is busy (%s). Try again later."), detail.text);
    if (error->code == WIRE_ERROR(INVALID) && kind == WIRE_KIND(NEW_GAME))
        return phrase(_("The daemon refuses this board or --opening: %s"), detail.text);
    const char *plain = plain_refusal(error->code);
    return plain ? phrase("%s", plain)
                 : phrase(_("The daemon refused the request: %s"), detail.text);
}

Phrase refusal_explain(const Request *request, const WireResponse *reply)
{
    const char *too_old = compat_explain_refusal(request, reply);
    const char *code = request->code.text;
    if (too_old)
        return phrase("%s", too_old);
    if (*code && reply->error->code == WIRE_ERROR(NO_GAME))
        return phrase(_("No game has the code %s. Check it, and that this is the host's daemon."),
                      code);
    if (*code && reply->error->code == WIRE_ERROR(NO_SEAT))
        return phrase(_("That game has no free seat. Watch it with: %s watch %s"), invocation(),
                      code);
    return explain_error(reply->error, request);
}

Phrase refusal_explain_closing(const WireError *error)
{
    if (error->code == WIRE_ERROR(STORAGE))
        return phrase("%s", _("it cannot store games"));
    return phrase(error->code == WIRE_ERROR(BUSY) ? _("it is busy (%s)")
                                                  : _("it refused the connection (%s)"),
                  phrase_sanitized(error->detail).text);
}
