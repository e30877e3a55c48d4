#include "server.h"

#include "admission.h"
#include "events.h"
#include "log.h"
#include "numbers.h"
#include "requests.h"
#include "updates.h"

#include <stdlib.h>

struct Server {
    struct event_base *base;
    Listeners *listeners;
    Service service;
    Store *store;
    int64_t sync_at;
    struct event *timer; // wakes the loop for the earliest deadline
    int64_t timer_at;
};

static void on_timer(evutil_socket_t unused, short what, void *argument)
{
    (void)unused, (void)what;
    Server *server = argument;
    server->timer_at = INT64_MAX;
}

static bool start(Server *server, const Options *options, Store *store)
{
    struct event_base *base = server->base;
    Service *service = &server->service;
    service->options = options;
    service->started = service->now = clock_ms();
    service->computer = computer_new(base, (int)options->threads, (int64_t)options->think_ms);
    live_games_init(&service->games, options, store, service->computer, service->now);
    quota_policy_init(&service->quota_policy, (int64_t)options->max_per_peer,
                      store_identity(store));
    service->connections =
        connections_new(base, (int64_t)options->idle_timeout_seconds * SECOND_MS,
                        (ConnectionHandlers){requests_handle, updates_send, admission_on_closed});
    server->listeners = listeners_new(base);
    server->timer = evtimer_new(base, on_timer, server);
    return service->computer && service->connections && server->listeners && server->timer;
}

Server *server_new(struct event_base *base, const Options *options, Store *store)
{
    Server *server = malloc(sizeof *server);
    if (!server)
        return NULL;
    *server = (Server){.base = base, .store = store, .sync_at = INT64_MAX, .timer_at = INT64_MAX};
    if (start(server, options, store))
        return server;
    server_free(server);
    return NULL;
}

void server_free(Server *server)
{
    if (!server)
        return;
    Service *service = &server->service;
    listeners_free(server->listeners);
    connections_free(service->connections); // which closes every room, and so cancels every job
    live_games_clear(&service->games);
    computer_free(service->computer);
    peers_clear(&service->peers);
    events_free(server->timer);
    free(server);
}

Listeners *server_listeners(Server *server)
{
    return server->listeners;
}

void server_adopt(Server *server, int socket)
{
    admission_accept(&server->service, socket);
}

// When there is work to do even if nothing arrives.
static int64_t next_deadline(Server *server)
{
    Service *service = &server->service;
    return at_most(server->sync_at, at_most(connections_deadline(service->connections),
                                            live_games_deadline(&service->games)));
}

bool server_is_busy(Server *server)
{
    return next_deadline(server) <= server->service.now;
}

// A timer that fires too early costs only an empty iteration, so it is never moved to a later time.
static bool wait_for_events(Server *server, int64_t deadline)
{
    int64_t wait_ms = deadline - server->service.now;
    if (wait_ms > 0 && deadline < server->timer_at) {
        server->timer_at = deadline;
        if (!events_add_after(server->timer, wait_ms))
            return false;
    }
    return event_base_loop(server->base, EVLOOP_ONCE | (wait_ms > 0 ? 0 : EVLOOP_NONBLOCK)) >= 0;
}

// The order matters: nothing is sent before it is committed, so no client ever sees a
// state that a crash could take away. One commit serves all of an iteration's requests.
bool server_iterate(Server *server, bool may_wait)
{
    Service *service = &server->service;
    int64_t due = may_wait ? at_least(next_deadline(server), service->now) : service->now;
    if (!wait_for_events(server, due))
        return log_failure("the event loop failed");
    int64_t now = service->now = clock_ms();
    live_games_advance(&service->games, now, due, time(NULL));

    computer_finish_jobs(service->computer);
    connections_serve(service->connections, now);
    live_games_end_timed_out(&service->games); // after the moves that were already waiting
    listeners_accept(server->listeners, now, admission_accept, service);
    retention_sweep(&service->games.retention, service->games.time.now);

    if (!live_games_commit(&service->games))
        updates_retract(service);
    updates_schedule(service);
    connections_update(service->connections);
    connections_flush(service->connections, now);
    server->sync_at = store_sync_when_due(server->store, now);
    return true;
}

uint32_t server_connection_count(const Server *server)
{
    return server->service.sessions;
}
