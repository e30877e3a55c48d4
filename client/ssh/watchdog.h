// Runs a visit in a child process, and ends it whatever it is doing: when the visitor has typed
// nothing for too long, when the connection is closed or dead, or on SIGTERM. The child gets SIGHUP
// and a few seconds to restore the terminal, and then SIGKILL.
#pragma once

#include "ssh/ssh_env.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    END_EXITED, // the child ended by itself
    END_IDLE,
    END_LINK_DEAD,
    END_HANGUP,
    END_TERMINATED,
} EndReason;

typedef struct {
    int exit_status;
    EndReason reason;
} Outcome;

// The child exits with what `visit` returns. Signals stay blocked afterwards, so that the caller
// can clean up. False, with the cause in errno, if the child could not be started.
bool watchdog_run(int (*visit)(void *context), void *context, const SshEnv *env, int64_t idle_ms,
                  Outcome *outcome);

// For the kernel's answer to a sock_diag(7) query about the visitor's connection.
bool watchdog_reply_shows_dead_link(const char *reply, size_t size);
