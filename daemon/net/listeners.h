// The sockets that clients connect to.
// Listeners owns them, and removes the socket files that it made. It borrows the server.
// The functions that return false have logged why.
#pragma once

#include "address.h"
#include "server.h"

#include <sys/types.h>

typedef struct Listeners Listeners;

Listeners *listeners_new(struct event_base *base, Server *server); // or NULL
void listeners_free(Listeners *listeners);

// Listens on all that `address` resolves to. A socket file gets the permissions `mode`.
bool listeners_bind(Listeners *listeners, const Address *address, mode_t mode);

// Takes over a socket that is already listening.
bool listeners_adopt(Listeners *listeners, int socket);
