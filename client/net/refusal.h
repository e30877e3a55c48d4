// The daemon's errors in the user's language. One that the client does not know is told with the
// daemon's own detail, in English.
#pragma once

#include "net/request.h"
#include "text/phrase.h"

// Why the daemon refused the request.
Phrase refusal_explain(const WireRequest *request, const WireError *error);

// The same for NO_GAME.
Phrase refusal_no_game(unsigned long long game_id, const char *code);
Phrase refusal_game_is_gone(unsigned long long game_id, bool keeps_seat);

// Why it closed the connection, as the end of a sentence.
Phrase refusal_explain_closing(const WireError *error);
