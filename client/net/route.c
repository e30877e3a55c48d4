#include "net/route.h"

#include "paths.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const Address SYSTEM_ADDRESS = {.is_unix = true, .name = SYSTEM_SOCKET_PATH};

void route_init(Route *route, const Address *address)
{
    *route = (Route){.address = address ? *address : SYSTEM_ADDRESS, .searching = !address};
}

static void resolve(Route *route)
{
    route->next = 0;
    route->fault = address_resolve(&route->address, &route->endpoints);
}

void route_rewind(Route *route)
{
    if (route->searching)
        route->address = SYSTEM_ADDRESS;
    // Looking a name up blocks, and longest when the network is down: that would freeze the client
    // on every try to reconnect.
    if (route->searching || route->endpoints.count == 0)
        resolve(route);
    else
        route->next = 0;
}

const Endpoint *route_next(Route *route)
{
    if (route->next < route->endpoints.count)
        return &route->endpoints.items[route->next++];
    Address own;
    if (!route->searching || !route_is_system(route) || !address_of_own_daemon(&own))
        return NULL;
    route->address = own;
    resolve(route);
    return route_next(route);
}

static Address absolute_address(const Address *address)
{
    Address absolute = *address;
    char directory[PATH_MAX];
    if (absolute.is_unix && absolute.name[0] != '/' && getcwd(directory, sizeof directory) &&
        path_join(absolute.name, directory, address->name))
        return absolute;
    return *address;
}

static bool is_socket(const Address *address, const char *path)
{
    return address->is_unix && strcmp(address->name, path) == 0;
}

bool route_leads_to(const Route *route, const Address *address)
{
    Address here = route_absolute_address(route);
    Address there = absolute_address(address);
    return here.is_unix == there.is_unix && here.port == there.port &&
           strcmp(here.name, there.name) == 0;
}

bool route_is_own(const Route *route)
{
    Address own;
    return address_of_own_daemon(&own) && is_socket(&route->address, own.name);
}

bool route_is_system(const Route *route)
{
    return is_socket(&route->address, SYSTEM_SOCKET_PATH);
}

bool route_is_private(const Route *route)
{
    Address address = route_absolute_address(route);
    if (!address.is_unix)
        return false;
    mode_t needed = S_IWGRP | S_IWOTH; // of the socket; then of each directory above it
    for (char *slash; (slash = strrchr(address.name, '/')); *slash = '\0') {
        struct stat status;
        if (stat(address.name, &status) == 0 && !(status.st_mode & needed))
            return true;
        needed = S_IXGRP | S_IXOTH;
    }
    return false;
}

Address route_absolute_address(const Route *route)
{
    return absolute_address(&route->address);
}
