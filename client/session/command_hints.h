// The commands that lead into a game from another terminal, or on another day. It keeps nothing.
#pragma once

#include "net/route.h"
#include "options.h"
#include "text/phrase.h"

// Whether a command without --connect, in this environment, means the daemon that `route` leads to.
bool is_default_daemon(const Options *options, const Route *route);

// For a host: the command that joins the game and, if only this user can, how to let others in.
// Lines are separated by '\n'.
Phrase command_hint_to_join(const Options *options, const Route *route, const Snapshot *game);

// Empty for an anonymous visitor, who cannot.
Phrase command_hint_to_resume(const Options *options, const Route *route, uint64_t game_id);
