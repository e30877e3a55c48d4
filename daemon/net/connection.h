// Connections: the only code that reads or writes a client's socket.
//
// In each turn of the loop, connections_serve hands out the requests that have arrived. Their
// responses are held back until connections_flush sends them and frees what has closed.
// A connection ends when
//   - its peer is done sending and has every reply, or its socket fails, or it idles too long;
//   - it is dismissed: it gets a last error, and a moment to read it.
//
// Connections owns every Connection and socket. An owner hears `closed` exactly once, and must
// forget its Connection then. Times are in milliseconds.
#pragma once

#include "wire.h"

#include <event2/event.h>
#include <stdbool.h>

typedef struct Connections Connections;
typedef struct Connection Connection;

typedef struct {
    void (*request)(void *owner, const WireRequest *request);
    void (*drained)(void *owner); // no longer congested. It must not send from here
    void (*closed)(void *owner);
} ConnectionHandlers;

// `idle_ms` 0: never. NULL when out of memory.
Connections *connections_new(struct event_base *base, int64_t idle_ms, ConnectionHandlers handlers);
void connections_free(Connections *connections);

void connections_serve(Connections *connections, int64_t now);
void connections_flush(Connections *connections, int64_t now);

// When the next turn is needed even if nothing arrives: at once (0), later, or never (INT64_MAX).
int64_t connections_deadline(const Connections *connections);

// Calls connection_retract on each connection that has something held back.
void connections_retract_held(Connections *connections, WireError why);

// Both take over the socket, also on failure. connection_open then returns NULL.
Connection *connection_open(Connections *connections, int socket, void *owner, int64_t now);
void connection_turn_away(Connections *connections, int socket, WireError why);

void connection_send(Connection *connection, const WireResponse *response);

// Both end the connection with an error. connection_retract first drops what is held back.
void connection_dismiss(Connection *connection, WireError why);
void connection_retract(Connection *connection, WireError why);

// While congested, a connection is served no requests, and should be sent no updates.
bool connection_is_congested(const Connection *connection);

// Keeps a half-closed connection open for a reply that comes later.
void connection_set_reply_owed(Connection *connection, bool owed);
