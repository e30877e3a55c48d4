// When the daemon stops: on a signal, or after --exit-when-idle. It keeps systemd informed.
// The caller owns the Lifetime, which must not move, and which borrows the event base.
#pragma once

#include <event2/event.h>
#include <stdbool.h>

enum { LIFETIME_EVENT_COUNT = 5 };

typedef struct {
    struct event *events[LIFETIME_EVENT_COUNT];
    int64_t idle_ms;         // 0: never
    const char *stop_reason; // NULL while the daemon is to go on
} Lifetime;

// Holds SIGTERM, SIGINT and SIGHUP back until lifetime_begin, so that they cannot interrupt
// start-up, and ignores the signals that would turn a failed write into a crash.
bool lifetime_prepare_signals(void);

// Those that return false have logged why. Call lifetime_end also if lifetime_begin failed.
bool lifetime_begin(Lifetime *lifetime, struct event_base *base, int64_t idle_ms);
bool lifetime_note_use(Lifetime *lifetime, bool has_connections);
bool lifetime_end(Lifetime *lifetime);
