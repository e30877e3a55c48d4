// The requests that ask about the daemon as a whole. Nothing here keeps state.
#pragma once

#include "call.h"

Refusal handle_get_status(Call *call);
Refusal handle_list_games(Call *call);
