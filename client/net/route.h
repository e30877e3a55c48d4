// Which daemon to talk to, and the ways to reach it that are still untried. A plain value.
#pragma once

#include "address.h"
#include "options.h"

typedef struct {
    Address address;   // the one being tried, or the one that answered
    bool searching;    // no address was given, and no daemon has been found yet
    const char *fault; // NULL, or why the address leads nowhere
    Endpoints endpoints;
    int next;
} Route;

// NULL: the system's daemon, else the user's own.
void route_init(Route *route, const Address *address);

// Starts the tries over. A host's name is looked up only until that succeeds.
void route_rewind(Route *route);

// NULL when all have been tried.
const Endpoint *route_next(Route *route);

Address address_absolute(const Address *address); // which means the same from any directory
bool address_is_same(const Address *one, const Address *other); // be a path relative or not
bool address_is_own(const Address *address);                    // the user's own daemon's

// Whether a command without --connect, in this environment, means that daemon.
bool address_is_default(const Address *address, const Options *options);

// Whether the permissions on the way to a socket's absolute path keep other users out.
bool address_is_private(Address address);
