// The requests that only some local users may make. Nothing here keeps state.
#pragma once

#include "call.h"

Refusal handle_remove(Call *call);
Refusal handle_speak_for(Call *call);

// Root or the daemon's own user, on a Unix socket, and speaking for nobody else.
bool is_operator(const Session *session);
