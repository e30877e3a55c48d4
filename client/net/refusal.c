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
        return _(
            "You can claim only when your opponent has been away long enough, or has stalled.");
    case WIRE_KIND(REMATCH):
        return _("There is no finished round to play again.");
    case WIRE_KIND(REMOVE):
        return _("Only root and the daemon's own user can remove a game, over its Unix socket.");
    default:
        return _("That is not allowed now.");
    }
}

Phrase refusal_game_is_gone(unsigned long long game_id, bool keeps_seat)
{
    Phrase reason = phrase(_("The daemon no longer has game %llu."), game_id);
    if (keeps_seat)
        phrase_add(&reason, " ", _("Your seat is kept, in case the game is in another store."));
    return reason;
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

// Those whose wording depends on nothing else.
static const char *const CODES[] = {
    [WIRE_ERROR(STALE)] = N_("The game changed just then. Look again."),
    [WIRE_ERROR(GAME_OVER)] = N_("The round is over."),
    [WIRE_ERROR(NOT_YOUR_TURN)] = N_("It is not your turn."),
    [WIRE_ERROR(OFF_BOARD)] = N_("That cell is off the board."),
    [WIRE_ERROR(CELL_TAKEN)] = N_("That cell is taken."),
    [WIRE_ERROR(STORAGE)] = N_("The daemon cannot store games; its disk may be full."),
};

#define CAUSE(name) TTT__V1__ERROR__CAUSE__##name

// With one that this client does not know, the code speaks alone.
static const char *const CAUSES[] = {
    [CAUSE(UNFINISHED_GAMES)] =
        N_("Too many games were left unfinished from here. Wait a second and try again."),
    [CAUSE(WALK_OUTS)] =
        N_("Too many games were joined and left from here. Wait ten seconds and try again."),
    [CAUSE(WRONG_CODES)] =
        N_("Too many wrong codes were tried from here. Wait ten seconds and try again."),
    [CAUSE(OFFER_OPEN)] = N_("Another offer is waiting for its answer."),
    [CAUSE(OFFER_REPEATED)] =
        N_("Your opponent did not accept that, so you cannot offer it again now."),
    [CAUSE(NO_FAIR_OPENING)] =
        N_("There are fair openings only for gomoku and renju: five in a row on 15x15."),
    [CAUSE(OVERLINE)] = N_("That is forbidden: it would make an overline, of six or more."),
    [CAUSE(DOUBLE_FOUR)] = N_("That is forbidden: it would make a double four."),
    [CAUSE(DOUBLE_THREE)] = N_("That is forbidden: it would make a double three."),
};

Phrase refusal_explain(const WireRequest *request, const WireError *error)
{
    RequestKind kind = request->kind_case;
    Phrase detail = phrase_sanitized(error->detail);
    const char *cause = (unsigned)error->cause < COUNT_OF(CAUSES) ? CAUSES[error->cause] : NULL;
    if (cause && error->code == WIRE_ERROR(INVALID) && kind == WIRE_KIND(NEW_GAME) &&
        request->new_game->n_opening > 0)
        return phrase(_("--opening: %s"), _(cause));
    if (cause)
        return phrase("%s", _(cause));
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
    const char *plain = (unsigned)error->code < COUNT_OF(CODES) ? CODES[error->code] : NULL;
    return plain ? phrase("%s", _(plain))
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
