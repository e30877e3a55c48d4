#include "server.h"

#include "clock.h"
#include "log.h"
#include "requests.h"
#include "session.h"

#include <stdlib.h>

struct Server {
    struct event_base *base;
    Service service;
};

static bool start_service(Service *service, struct event_base *base, Store *store)
{
    const Options *options = service->options;
    service->computer = computer_new(base, (int)options->threads, (int64_t)options->think_ms);
    service->lobby = lobby_new(options, store, service->computer);
    service->retention = retention_new(base, options, store, service->lobby);
    service->peers = peers_new(options->max_per_peer);
    service->connections = connections_new(
        base, (int64_t)options->idle_timeout_seconds * SECOND_MS,
        (ConnectionHandlers){requests_handle, session_on_drained, session_on_closed});
    return service->computer && service->lobby && service->retention && service->peers &&
           service->connections;
}

Server *server_new(struct event_base *base, const Options *options, Store *store)
{
    Server *server = malloc(sizeof *server);
    if (!server)
        return NULL;
    *server = (Server){
        base, {.options = options, .store_id = store_identity(store), .started = clock_ms()}};
    if (start_service(&server->service, base, store))
        return server;
    server_free(server);
    return NULL;
}

void server_free(Server *server)
{
    if (!server)
        return;
    // Closing the connections empties the lobby, which cancels every search.
    connections_free(server->service.connections);
    peers_free(server->service.peers);
    retention_free(server->service.retention);
    lobby_free(server->service.lobby);
    computer_free(server->service.computer);
    free(server);
}

void server_adopt(Server *server, int socket)
{
    session_open(&server->service, socket);
}

bool server_is_busy(const Server *server)
{
    return connections_are_busy(server->service.connections) ||
           lobby_is_busy(server->service.lobby);
}

// The order is the daemon's promise: nothing is sent before it is stored, so nobody ever sees a
// state that a crash could take away. One commit serves all of a turn's requests.
bool server_turn(Server *server, bool may_wait)
{
    Service *service = &server->service;
    bool waits = may_wait && !server_is_busy(server);
    if (event_base_loop(server->base, EVLOOP_ONCE | (waits ? 0 : EVLOOP_NONBLOCK)) < 0)
        return log_failure("the event loop failed");

    connections_serve(service->connections);
    if (!lobby_commit(service->lobby, session_on_lost_game))
        connections_retract_held(service->connections, REFUSE_NOT_STORED);
    lobby_announce(service->lobby, session_on_news);
    connections_flush(service->connections);
    return true;
}

uint32_t server_connection_count(const Server *server)
{
    return server->service.sessions;
}
