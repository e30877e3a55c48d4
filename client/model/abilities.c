#include "model/abilities.h"

#include "text.h"

static Availability available(bool ever, bool now)
{
    if (!ever)
        return AVAILABLE_NEVER;
    return now ? AVAILABLE_NOW : AVAILABLE_LATER;
}

static bool has_forfeited(const Snapshot *game, const Countdowns *now)
{
    bool stays_away = snapshot_absentee(game) != MARK_NONE && now->claim_seconds == 0;
    return stays_away || (now->stall == STALL_CLAIMABLE && !snapshot_is_my_turn(game));
}

Availability ability_check(Verb verb, Situation situation)
{
    const Snapshot *game = situation.game;
    if (snapshot_is_record(game) && verb != VERB_REVIEW)
        return AVAILABLE_NEVER;
    bool coming = game->phase == PHASE_NO_GAME;
    bool playing = game->phase == PHASE_PLAYING;
    bool seated = coming || game->you != MARK_NONE;
    bool alone = seated && !snapshot_has_opponents(game); // nobody elsewhere would be wronged
    Availability rematch =
        available(seated && game->ending != ENDING_WITHDRAWN,
                  game->phase == PHASE_OVER && !game->players[game->you].wants_rematch);
    switch (verb) {
    case VERB_MOVE:
        return available(seated, snapshot_is_my_turn(game));
    case VERB_HINT:
        return available(alone, snapshot_is_my_turn(game));
    case VERB_UNDO:
        return available(alone, game->can_undo || (situation.daemon_is_old && !coming));
    case VERB_RESIGN:
        return available(seated, playing);
    case VERB_CLAIM:
        return available(seated && !alone, playing && has_forfeited(game, situation.countdowns));
    case VERB_REMATCH:
        return rematch;
    case VERB_LEVEL:
        return snapshot_has_computer(game) ? rematch : AVAILABLE_NEVER;
    case VERB_REVIEW:
        return available(true, !verb_objection(verb, game));
    }
    return AVAILABLE_NEVER;
}

const char *verb_objection(Verb verb, const Snapshot *game)
{
    bool over = game->phase == PHASE_OVER;
    if (snapshot_is_record(game) && verb != VERB_REVIEW)
        return _("The round is over.");
    if (verb == VERB_HINT && over)
        return _("The round is over.");
    if (verb == VERB_HINT && game->players[game->to_move].level != LEVEL_PERSON)
        return _("It is not your turn.");
    if (verb == VERB_CLAIM && (game->together || snapshot_has_computer(game)))
        return _("The win can be claimed only from a person at another terminal.");
    if (verb == VERB_REVIEW && !over)
        return _("A review comes after the round.");
    if (verb == VERB_REVIEW && game->moves.count == 0)
        return _("There are no moves to review.");
    return NULL;
}
