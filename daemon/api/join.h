// The requests that create a game, or open one by its id, token or code. They keep no state.
#pragma once

#include "call.h"

Refusal handle_new_game(Call *call);
Refusal handle_join(Call *call);
Refusal handle_resume(Call *call);
Refusal handle_peek(Call *call);
Refusal handle_watch(Call *call);
