#include "lifetime.h"

#include "clock.h"
#include "events.h"
#include "log.h"
#include "supervisor.h"

#include <signal.h>

enum { ON_SIGTERM, ON_SIGINT, ON_SIGHUP, ON_IDLE, ON_WATCHDOG, EVENT_COUNT };

typedef struct {
    struct event *events[EVENT_COUNT];
    const char *stop_reason; // NULL while running
} Lifetime;

static bool mask_signals(int how)
{
    sigset_t signals;
    return sigemptyset(&signals) == 0 && sigaddset(&signals, SIGTERM) == 0 &&
           sigaddset(&signals, SIGINT) == 0 && sigaddset(&signals, SIGHUP) == 0 &&
           pthread_sigmask(how, &signals, NULL) == 0;
}

bool lifetime_prepare_signals(void)
{
    return signal(SIGPIPE, SIG_IGN) != SIG_ERR && signal(SIGXFSZ, SIG_IGN) != SIG_ERR &&
           mask_signals(SIG_BLOCK);
}

static void on_stop(evutil_socket_t number, short what, void *argument)
{
    Lifetime *lifetime = argument;
    if (what & EV_SIGNAL)
        lifetime->stop_reason = number == SIGTERM ? "SIGTERM" : "SIGINT";
    else
        lifetime->stop_reason = "idle";
}

// Operators send it to reload, and a closing terminal sends it too. Neither means to end the games.
static void on_hangup(evutil_socket_t number, short what, void *argument)
{
    (void)number, (void)what, (void)argument;
    log_warn("ignoring SIGHUP: there is nothing to reload; SIGTERM stops the daemon");
}

static void on_watchdog(evutil_socket_t unused, short what, void *argument)
{
    (void)unused, (void)what, (void)argument;
    supervisor_notify("WATCHDOG=1");
}

static bool start_timer(struct event *timer, int64_t ms)
{
    return ms == 0 || events_add_after(timer, ms);
}

static bool start_events(Lifetime *lifetime, struct event_base *base)
{
    struct event **events = lifetime->events;
    events[ON_SIGTERM] = evsignal_new(base, SIGTERM, on_stop, lifetime);
    events[ON_SIGINT] = evsignal_new(base, SIGINT, on_stop, lifetime);
    events[ON_SIGHUP] = evsignal_new(base, SIGHUP, on_hangup, NULL);
    events[ON_IDLE] = evtimer_new(base, on_stop, lifetime);
    events[ON_WATCHDOG] = event_new(base, -1, EV_PERSIST, on_watchdog, NULL);
    for (int i = 0; i < EVENT_COUNT; i++)
        if (!events[i])
            return false;
    return event_add(events[ON_SIGTERM], NULL) == 0 && event_add(events[ON_SIGINT], NULL) == 0 &&
           event_add(events[ON_SIGHUP], NULL) == 0 &&
           start_timer(events[ON_WATCHDOG], supervisor_watchdog_ms()) && mask_signals(SIG_UNBLOCK);
}

static bool track_idleness(struct event *timer, const Server *server, int64_t idle_ms)
{
    if (idle_ms == 0)
        return true;
    if (server_connection_count(server) > 0)
        return event_del(timer) == 0;
    return evtimer_pending(timer, NULL) || start_timer(timer, idle_ms);
}

static bool turn_until_stopped(Lifetime *lifetime, Server *server, int64_t idle_ms)
{
    log_info("ready");
    supervisor_notify("READY=1");
    while (!lifetime->stop_reason) {
        if (!track_idleness(lifetime->events[ON_IDLE], server, idle_ms))
            return log_failure("cannot set a timer");
        if (!server_turn(server, true))
            return false;
    }
    log_info("stopping: %s", lifetime->stop_reason);
    supervisor_notify("STOPPING=1");
    return true;
}

bool lifetime_run(struct event_base *base, Server *server, const Options *options)
{
    Lifetime lifetime = {0};
    int64_t idle_ms = (int64_t)options->exit_when_idle_seconds * SECOND_MS;
    bool ended_well = start_events(&lifetime, base) ? turn_until_stopped(&lifetime, server, idle_ms)
                                                    : log_failure("cannot watch for signals");
    // A second signal must not cut the shutdown short.
    ended_well &= mask_signals(SIG_BLOCK);
    for (int i = 0; i < EVENT_COUNT; i++)
        events_free(lifetime.events[i]);
    return ended_well;
}
