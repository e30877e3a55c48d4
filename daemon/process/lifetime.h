// Keeps the loop turning until a signal or --exit-when-idle ends it, and keeps systemd informed.
#pragma once

#include "server.h"

// Returns whether the loop ended as it should. It borrows all that it is given.
bool lifetime_run(struct event_base *base, Server *server, const Options *options);

// Holds SIGTERM, SIGINT and SIGHUP back until lifetime_run, so that they cannot cut start-up in
// half, and ignores the signals that would turn a failed write into a crash.
bool lifetime_prepare_signals(void);
