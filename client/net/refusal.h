// The daemon's errors in the user's language. One that the client does not know is told with the
// daemon's own detail, in English.
#pragma once

#include "net/request.h"
#include "text/phrase.h"

// Why the daemon refused a request of this kind. `game_id` is the one it named, or 0.
Phrase refusal_explain(const WireError *error, RequestKind kind, uint64_t game_id);

// The same for a Join or a Watch with a code.
Phrase refusal_explain_code(const WireError *error, RequestKind kind, const Code *code);

// The same for NO_GAME.
Phrase refusal_no_game(RequestKind kind, unsigned long long game_id);

// Why it closed the connection, as the end of a sentence.
Phrase refusal_explain_closing(const WireError *error);
