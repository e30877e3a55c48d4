// What the client does about a daemon that is older than itself. Such a daemon refuses a request
// that it does not know, but silently ignores an unknown field, so the client must check that the
// reply shows what it asked for. Pure functions.
//
// Elsewhere a fact that an old daemon does not send is simply zero, or unknown.
#pragma once

#include "net/request.h"
#include "text/phrase.h"

// For a reply, not an update.
bool compat_is_first_release(const WireResponse *reply);

// Fills in what the first release does not say.
void compat_complete_game(Snapshot *game);

// The flag of `setup` that the new game does not show, or NULL. That game is to be withdrawn.
const char *compat_ignored_flag(const Setup *setup, const WireGame *game);
Phrase compat_explain_withdrawal(const char *flag);

// If the daemon's age is why it refused the request, says so; otherwise NULL.
const char *compat_explain_refusal(const Request *request, const WireResponse *reply);

// For an analysis that has none, though alternatives were asked for.

// The first release cannot list games in the lobby's order, so it is asked by id once for each of
// the order's three groups. A zeroed value is at the start.
typedef struct {
    int group;
    uint64_t after_id;
} ListingById;

Request compat_list_request(const ListingById *listing);
bool compat_list_includes(const ListingById *listing, const Snapshot *game);

// Goes on after the game `last_id` or, if that is 0, with the next group. False after the last.
bool compat_list_advance(ListingById *listing, uint64_t last_id);
