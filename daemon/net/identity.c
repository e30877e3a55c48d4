#include "identity.h"

#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>

static PeerIdentity with_bytes(PeerIdentity identity, const void *bytes, size_t size)
{
    memcpy(identity.bytes, bytes, size);
    return identity;
}

static PeerIdentity identity_of_ipv4(const void *address)
{
    return with_bytes((PeerIdentity){.kind = PEER_IPV4}, address, 4);
}

static PeerIdentity identity_of_ipv6(const struct in6_addr *address)
{
    if (IN6_IS_ADDR_V4MAPPED(address))
        return identity_of_ipv4(&address->s6_addr[12]);
    return with_bytes((PeerIdentity){.kind = PEER_IPV6}, address, 8);
}

PeerIdentity identity_of_socket(int socket)
{
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } peer = {0};
    socklen_t size = sizeof peer;
    if (getpeername(socket, &peer.any, &size) != 0)
        return (PeerIdentity){0};
    if (peer.any.sa_family == AF_INET)
        return identity_of_ipv4(&peer.v4.sin_addr);
    if (peer.any.sa_family == AF_INET6)
        return identity_of_ipv6(&peer.v6.sin6_addr);

    struct ucred user;
    size = sizeof user;
    if (getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &user, &size) != 0)
        return (PeerIdentity){0};
    return with_bytes((PeerIdentity){.kind = PEER_USER}, &user.uid, sizeof user.uid);
}
