#include "net/route.h"

#include "paths.h"
#include "text/permissions.h"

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
    if (!route->searching || !address_is_same(&route->address, &SYSTEM_ADDRESS) ||
        !address_of_own_daemon(&own))
        return NULL;
    route->address = own;
    resolve(route);
    return route_next(route);
}

Address address_absolute(const Address *address)
{
    Address absolute = *address;
    char directory[PATH_MAX];
    if (absolute.is_unix && absolute.name[0] != '/' && getcwd(directory, sizeof directory) &&
        path_join(absolute.name, directory, address->name))
        return absolute;
    return *address;
}

bool address_is_same(const Address *one, const Address *other)
{
    Address a = address_absolute(one);
    Address b = address_absolute(other);
    return a.is_unix == b.is_unix && a.port == b.port && strcmp(a.name, b.name) == 0;
}

bool address_is_own(const Address *address)
{
    Address own;
    return address_of_own_daemon(&own) && address_is_same(address, &own);
}

bool address_is_default(const Address *address, const Options *options)
{
    if (!permissions_allow(ALLOW_DAEMON_DETAILS))
        return true;
    if (options->address_source == ADDRESS_NONE)
        return address_is_own(address) || address_is_same(address, &SYSTEM_ADDRESS);
    return options->address_source == ADDRESS_FROM_ENVIRONMENT &&
           address_is_same(address, &options->address);
}

bool address_is_private(Address address)
{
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
