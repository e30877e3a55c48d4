// The daemon's command line. Texts point into argv or the environment.
#pragma once

#include "flags.h"

#include <sys/types.h>

enum { SYNC_NORMAL = 1, SYNC_FULL };
enum { OPTIONS_RUN = -1 };

typedef struct {
    TextList listen;
    const char *state_dir; // NULL: the user's own, or none with in_memory
    bool in_memory;
    int sync;
    uint64_t max_connections;
    uint64_t max_per_peer; // 0: no limit
    uint64_t max_games;
    uint64_t keep_games_seconds;
    uint64_t idle_timeout_seconds; // 0: never
    uint64_t claim_after_seconds;
    uint64_t stall_after_seconds; // 0: never
    TextList gateways;
    uid_t gateway_uids[TEXT_LIST_MAX];
    uint64_t think_ms;
    uint64_t threads;
    uint64_t exit_when_idle_seconds; // 0: never
    int log_level;
    bool help;
    bool version;
} Options;

Options options_defaults(void);

// Returns OPTIONS_RUN or, having printed what was asked for or what is wrong, an exit status.
int options_parse(char **argv, Options *options);

// Prints a message about wrong usage, and returns the exit status for it.
int options_complain(const char *message);

static inline bool options_use_own_state(const Options *options)
{
    return !options->state_dir && !options->in_memory;
}
