// Socket activation, readiness and the watchdog. Without systemd, or built without its library,
// these functions do nothing.
#pragma once

#include <stdint.h>

enum { SUPERVISOR_FIRST_SOCKET = 3 };

// How many listening sockets were inherited. The caller owns them.
int supervisor_socket_count(void);

// How often to report that the loop is alive; 0 for never.
int64_t supervisor_watchdog_ms(void);

// `state` is as in sd_notify(3).
void supervisor_notify(const char *state);
