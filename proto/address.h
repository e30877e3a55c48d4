// Where a daemon listens and a client connects. Plain values that own nothing.
//
//   HOST, HOST:PORT or [IPV6]:PORT, each with or without tcp: or tcp://
//   unix:PATH, or anything else with a /
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/socket.h>

#define SYSTEM_SOCKET_PATH "/run/tictactoe.sock"

enum { DEFAULT_PORT = 7333, ADDRESS_TEXT_SIZE = PATH_MAX + 16, MAX_ENDPOINTS = 16 };

typedef struct {
    bool is_unix;
    uint16_t port;
    char name[PATH_MAX]; // the host, or the socket's path
} Address;

// One of the places that an address leads to.
typedef struct {
    struct sockaddr_storage storage;
    socklen_t size;
} Endpoint;

typedef struct {
    int count;
    Endpoint items[MAX_ENDPOINTS];
} Endpoints;

// These return NULL, or what is wrong, in the user's language.
const char *address_parse(const char *text, Address *address);
const char *address_resolve(const Address *address, Endpoints *endpoints); // may ask the DNS
const char *address_of_endpoint(const Endpoint *endpoint, Address *address);

// A stream socket for the endpoint, non-blocking and close-on-exec; or -1 with the cause in errno.
int address_new_socket(const Endpoint *endpoint);

// Like bind and connect, for an endpoint that `address` resolved to. Unlike them, these reach a
// socket whose path is longer than the 100 or so bytes of an endpoint.
int address_bind(int socket, const Address *address, const Endpoint *endpoint);
int address_connect(int socket, const Address *address, const Endpoint *endpoint);

// Writes what address_parse reads, and returns `text`.
const char *address_format(const Address *address, char text[static ADDRESS_TEXT_SIZE]);

// The socket of the user's own daemon. It lies beside that daemon's lock, so the two always agree.
// False leaves the cause in errno.
bool address_of_own_daemon(Address *address);
