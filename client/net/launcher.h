// Starts the user's own daemon, detached, so that it outlives this client. A zeroed Launcher has
// started nothing; it owns no resource.
#pragma once

#include "text/phrase.h"

#include <sys/types.h>

typedef struct {
    pid_t daemon;
    int tries;
    int64_t next_try_ms;
} Launcher;

// Call it whenever the daemon does not answer. It starts one unless the last is still coming up.
// Returns false, and says why, when there is no point in waiting.
bool launcher_try(Launcher *launcher, Phrase *fault);
