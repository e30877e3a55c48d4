// What requests work with. The server owns the Service and all that it points to.
#pragma once

#include "connection.h"
#include "live_games.h"
#include "peers.h"
#include "quota.h"

typedef enum { WARN_PEER_FULL, WARN_DAEMON_FULL, WARN_EVICTING, LIMIT_WARNING_COUNT } LimitWarning;

typedef struct {
    const Options *options;
    Computer *computer;
    Peers peers;
    QuotaPolicy quota_policy;
    Connections *connections;
    LiveGames games;

    int64_t now; // the monotonic clock, for connections and limits; games have their own time
    int64_t started;
    uint32_t sessions; // those in the overflow included
    List overflow;     // see admission.h
    uint32_t overflow_count;
    uint64_t refusals;
    int64_t next_limit_warning_at[LIMIT_WARNING_COUNT];
} Service;
