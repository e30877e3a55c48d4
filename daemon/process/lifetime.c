#include "lifetime.h"

#include "events.h"
#include "log.h"
#include "supervisor.h"

#include <assert.h>
#include <signal.h>

enum { ON_SIGTERM, ON_SIGINT, ON_SIGHUP, ON_IDLE, ON_WATCHDOG, EVENT_COUNT };
static_assert((int)EVENT_COUNT == LIFETIME_EVENT_COUNT, "each event has its place");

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

// Under kqueue, libevent ignores a signal that it watches, which discards one that is pending.
static void note_stop_during_start(Lifetime *lifetime)
{
    sigset_t pending;
    if (sigpending(&pending) != 0)
        return;
    if (sigismember(&pending, SIGTERM))
        lifetime->stop_reason = "SIGTERM";
    else if (sigismember(&pending, SIGINT))
        lifetime->stop_reason = "SIGINT";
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

bool lifetime_begin(Lifetime *lifetime, struct event_base *base, int64_t idle_ms)
{
    *lifetime = (Lifetime){.idle_ms = idle_ms};
    note_stop_during_start(lifetime);
    if (!start_events(lifetime, base))
        return log_failure("cannot watch for signals");
    log_info("ready");
    supervisor_notify("READY=1");
    return true;
}

bool lifetime_note_use(Lifetime *lifetime, bool has_connections)
{
    struct event *timer = lifetime->events[ON_IDLE];
    if (lifetime->idle_ms == 0)
        return true;
    bool is_set = has_connections
                      ? event_del(timer) == 0
                      : evtimer_pending(timer, NULL) || start_timer(timer, lifetime->idle_ms);
    return is_set || log_failure("cannot set a timer");
}

bool lifetime_end(Lifetime *lifetime)
{
    if (lifetime->stop_reason)
        log_info("stopping: %s", lifetime->stop_reason);
    supervisor_notify("STOPPING=1");
    bool is_masked = mask_signals(SIG_BLOCK); // a second signal must not cut the shutdown short
    for (int i = 0; i < EVENT_COUNT; i++)
        events_free(lifetime->events[i]);
    return is_masked || log_failure("cannot hold signals back");
}
