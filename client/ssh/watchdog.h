// Runs a visit in a process of its own and sees that it ends, whatever it is doing: when the
// visitor has sent nothing for too long, or when the connection is gone. Without a terminal, no
// signal tells of that.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int exit_status;
    bool was_idle;
} Outcome;

// The new process exits with what `visit` returns. Signals stay blocked afterwards, so that the
// caller can clean up. False, with the cause in errno, if the process could not be started.
bool watchdog_run(int (*visit)(void *context), void *context, int64_t idle_ms, Outcome *outcome);
