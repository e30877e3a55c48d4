// Connections: the only code that reads or writes a client's socket.
//
// Socket events only queue a connection. In each iteration of the loop, connections_serve reads
// requests and calls their handler, and connections_update lets owners send updates. Each does a
// fixed amount of work, shared fairly between peers; the rest waits for the next iteration. All
// output is held back until connections_flush, which also frees closed connections. A connection
// ends when
//   - the client has finished sending and has every reply, the socket fails, or it idles too long;
//   - it is dismissed: it gets a last error, and a moment to read it.
//
// Connections owns every Connection and socket. An owner's `closed` handler runs exactly once.
// Until then the owner keeps the Peer alive; afterwards it must not use the Connection. Times are
// in milliseconds.
#pragma once

#include "frame.h"
#include "peers.h"
#include "wire.h"

#include <event2/event.h>

// Work is counted, not timed, in units of somewhat under a microsecond.
enum { WORK_PER_ITERATION = 3000 };

typedef struct Connections Connections;
typedef struct Connection Connection;

typedef struct {
    // Returns the work that it took beyond reading the request and packing the reply.
    int64_t (*request)(void *owner, const WireRequest *request);
    void (*update)(void *owner); // see connection_ask_to_update
    void (*closed)(void *owner);
} ConnectionHandlers;

// `idle_ms` 0: never. NULL when out of memory.
Connections *connections_new(struct event_base *base, int64_t idle_ms, ConnectionHandlers handlers);
void connections_free(Connections *connections);

void connections_serve(Connections *connections, int64_t now);
void connections_update(Connections *connections);
void connections_flush(Connections *connections, int64_t now);

// When the next iteration is needed even if nothing arrives: at once (0), later, or never
// (INT64_MAX).
int64_t connections_deadline(const Connections *connections);

// Both take over the socket, also on failure. connection_open then returns NULL.
Connection *connection_open(Connections *connections, int socket, Peer *peer, void *owner,
                            int64_t now);
void connection_reject(Connections *connections, int socket, WireError why, int64_t now);

// From now on the connection's work is charged to that peer.
void connection_set_peer(Connection *connection, Peer *peer);

void connection_send(Connection *connection, const WireResponse *response);
// For a response with at most one game, which is packed in half the time.
void connection_send_small(Connection *connection, const WireResponse *response);
void connection_send_frames(Connection *connection, const FrameQueue *frames);

// Has `update` called once, when the fair queue reaches this connection and its client is reading.
// So a slow reader skips states rather than queueing them.
void connection_ask_to_update(Connection *connection);

// Ends the connection with an error, which follows the replies that are held back.
void connection_dismiss(Connection *connection, WireError why);

// The same, but it drops those replies and frees the descriptor now. Not for use in a handler.
void connection_evict(Connection *connection, WireError why, int64_t now);

// Notes that the held-back output is true only if this iteration's commit succeeds. If it fails,
// connections_retract drops the held-back output of such connections, and dismisses them.
void connection_await_commit(Connection *connection);
void connections_retract(Connections *connections, WireError why);

// Keeps a half-closed connection open for a reply that comes later.
void connection_set_reply_owed(Connection *connection, bool owed);
