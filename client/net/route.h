// Which daemon to talk to, and the ways to reach it that are still untried. A plain value.
#pragma once

#include "address.h"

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

// Whether it leads to `address`, be a socket's path relative or not.
bool route_leads_to(const Route *route, const Address *address);

bool route_is_own(const Route *route);
bool route_is_system(const Route *route);

// Whether the permissions on the way to the socket keep other users out.
bool route_is_private(const Route *route);

// The address in a form that means the same from any directory.
Address route_absolute_address(const Route *route);
