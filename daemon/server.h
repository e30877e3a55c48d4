// The daemon's loop. A Server owns every socket and game, and borrows the event base, the
// options and the store, which must outlive it.
#pragma once

#include "listeners.h"
#include "options.h"
#include "store.h"

#include <event2/event.h>

typedef struct Server Server;

Server *server_new(struct event_base *base, const Options *options, Store *store); // or NULL
void server_free(Server *server);

Listeners *server_listeners(Server *server);

// Takes over a connected, non-blocking socket.
void server_adopt(Server *server, int socket);

// One iteration of the loop. With `may_wait` it first sleeps until there is something to do.
// Returns false if the loop cannot go on.
bool server_iterate(Server *server, bool may_wait);

// Whether the next iteration has work to do even if nothing more arrives.
bool server_is_busy(Server *server);

uint32_t server_connection_count(const Server *server);
