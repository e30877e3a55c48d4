#include "net/compat.h"

#include "text/invocation.h"

enum { GROUP_WAITING, GROUP_PEOPLE, GROUP_OTHER, GROUP_COUNT };

bool compat_is_first_release(const WireResponse *reply)
{
    return reply->store_id == 0;
}

void compat_complete_game(Snapshot *game)
{
    game->can_undo = true; // its refusal will tell
}

static bool shows_level(const WireGame *game, Level level)
{
    return level == level_named(level) || (game->x && game->x->level_number == level) ||
           (game->o && game->o->level_number == level);
}

const char *compat_ignored_flag(const Setup *setup, const WireGame *game)
{
    if (setup->together && !game->together)
        return "together";
    if (setup->rules.exact && !(game->rules && game->rules->exact))
        return "--exact";
    if (setup->fair_opening && !game->fair_opening)
        return "--opening fair";
    if (setup_has_computer(setup))
        return shows_level(game, setup->level) ? NULL : "--level 1..12";
    if (setup->is_private && !*game->code)
        return "--private";
    return setup->clock.base_ms > 0 && !game->clock ? "--clock" : NULL;
}

Phrase compat_explain_withdrawal(const char *flag)
{
    Phrase reason = phrase(_("The daemon is too old for '%s', so the game was withdrawn."), flag);
    if (invocation_allows(ALLOW_DAEMON_DETAILS))
        phrase_add(&reason, " ", _("Upgrade the daemon, or name another with --connect."));
    return reason;
}

const char *compat_explain_refusal(const Request *request, const WireResponse *reply)
{
    if (*request->code.text && compat_is_first_release(reply))
        return _("The daemon is too old for private games.");
    if (reply->error->code != WIRE_ERROR(UNSUPPORTED))
        return NULL;
    return _("The daemon is too old for that.");
}

Request compat_list_request(const ListingById *listing)
{
    return (Request){.kind = WIRE_KIND(LIST_GAMES),
                     .game_id = listing->after_id,
                     .waiting_only = listing->group == GROUP_WAITING};
}

bool compat_list_includes(const ListingById *listing, const Snapshot *game)
{
    if (game->phase == PHASE_WAITING)
        return listing->group == GROUP_WAITING;
    return listing->group == (snapshot_has_computer(game) ? GROUP_OTHER : GROUP_PEOPLE);
}

bool compat_list_advance(ListingById *listing, uint64_t last_id)
{
    listing->after_id = last_id;
    return last_id != 0 || ++listing->group < GROUP_COUNT;
}
