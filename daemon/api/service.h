// What requests work with. The server owns the Service and all that it points to.
#pragma once

#include "connection.h"
#include "live_games.h"
#include "peers.h"

typedef struct {
    const Options *options;
    Computer *computer;
    Peers peers;
    Connections *connections;
    LiveGames games;

    int64_t now; // this turn's time, on the store's clock
    int64_t started;
    uint32_t sessions;
    uint64_t refusals;
} Service;
