#include "session/command_hints.h"

#include "text/invocation.h"
#include "text/permissions.h"

static void add_address(Phrase *command, const Route *route)
{
    char text[ADDRESS_TEXT_SIZE];
    Address address = route_absolute_address(route);
    phrase_add(command, " --connect ",
               phrase_quoted_for_shell(address_format(&address, text)).text);
}

bool is_default_daemon(const Options *options, const Route *route)
{
    if (!permissions_allow(ALLOW_DAEMON_DETAILS))
        return true;
    if (options->address_source == ADDRESS_NONE)
        return route_is_own(route) || route_is_system(route);
    return options->address_source == ADDRESS_FROM_ENVIRONMENT &&
           route_leads_to(route, &options->address);
}

Phrase command_hint_to_join(const Options *options, const Route *route, const Snapshot *game)
{
    Phrase name = *game->code.text ? phrase("%s", game->code.text)
                                   : phrase("%llu", (unsigned long long)game->id);
    Phrase command = phrase("%s join %s", invocation(), name.text);
    bool can_choose_daemon = permissions_allow(ALLOW_DAEMON_DETAILS);
    // The guest may not share the host's environment.
    if (can_choose_daemon &&
        (options->address_source != ADDRESS_NONE || !is_default_daemon(options, route)))
        add_address(&command, route);
    Phrase invitation =
        phrase("%s\n  %s", _("To join, run this in another terminal:"), command.text);
    if (can_choose_daemon && route_is_private(route))
        phrase_add(&invitation, "\n",
                   _("Only you can reach this daemon. To let others in, host on a shared one:\n"
                     "  tictactoed --in-memory --listen 0.0.0.0:7333\n"
                     "  tictactoe host --connect THIS-MACHINE"));
    return invitation;
}

Phrase command_hint_to_resume(const Options *options, const Route *route, uint64_t game_id)
{
    if (!permissions_allow(ALLOW_RESUME))
        return (Phrase){""};
    Phrase directions = phrase(_("To go on with this game, run: %s resume %llu"), invocation(),
                               (unsigned long long)game_id);
    if (!is_default_daemon(options, route))
        add_address(&directions, route);
    return directions;
}
