// A daemon whose part the test plays, on a real Unix socket in the home of home.h. It also takes
// the place of the monotonic clock, so that the client's timers run on simulated time.
//
// It answers the link's own pings by itself, unless it is silent.
#pragma once

#include "address.h"
#include "wire.h"

struct event_base;

enum { FAKE_STORE_ID = 99 };

// `base` is the client's loop, which each function below runs until it has nothing left to do.
Address fake_daemon_start(struct event_base *base);
void fake_daemon_stop(void);

void fake_daemon_pass_time(int64_t ms);

// The oldest request that has not been taken yet, or NULL. It is valid until the next is taken.
const WireRequest *fake_daemon_next_request(void);

// Sends it on the connection of the last request that was taken.
void fake_daemon_send(const WireResponse *response);

void fake_daemon_close_connections(void);
void fake_daemon_set_silent(bool is_silent); // then it drops all that it reads
void fake_daemon_set_store(uint64_t store_id);
