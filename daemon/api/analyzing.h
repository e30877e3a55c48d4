// The requests that analyze or replay positions, and change no game. Nothing here keeps state.
#pragma once

#include "call.h"

Refusal handle_analyze(Call *call);
Refusal handle_replay(Call *call);
Refusal handle_stop_analysis(Call *call);
