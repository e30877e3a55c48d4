// The requests about positions rather than games: replays, analyses and puzzles. A connection waits
// for at most one search, which its Session holds.
#pragma once

#include "call.h"

Refusal handle_analyze(Call *call);
Refusal handle_replay(Call *call);
Refusal handle_make_puzzle(Call *call);
Refusal handle_attempt(Call *call);
Refusal handle_stop_analysis(Call *call);
