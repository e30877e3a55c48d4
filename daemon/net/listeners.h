// The sockets that clients connect to.
// Listeners owns them, and removes the socket files that it made.
// The functions that return false have logged why.
#pragma once

#include "address.h"

#include <event2/event.h>
#include <sys/types.h>

typedef struct Listeners Listeners;

// Takes over a connected, non-blocking socket.
typedef void AcceptHandler(void *context, int socket);

Listeners *listeners_new(struct event_base *base); // or NULL
void listeners_free(Listeners *listeners);

// Listens on all that `address` resolves to. A socket file gets the permissions `mode`.
bool listeners_bind(Listeners *listeners, const Address *address, mode_t mode);

// Takes over a socket that is already listening.
bool listeners_adopt(Listeners *listeners, int socket);

// Accepts some of the connections that the event loop has seen waiting.
void listeners_accept(Listeners *listeners, int64_t now, AcceptHandler *accepted, void *context);
