#include "identity.h"

#include "system.h"
#include "text.h"

#include <arpa/inet.h>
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

    uid_t user;
    if (!system_peer_user(socket, &user))
        return (PeerIdentity){0};
    return with_bytes((PeerIdentity){.kind = PEER_USER}, &user, sizeof user);
}

bool identity_parse(const char *text, PeerIdentity *identity)
{
    char bare[IDENTITY_TEXT_SIZE]; // without the zone that follows a link-local address
    text_format(bare, sizeof bare, "%.*s", (int)strcspn(text, "%"), text);
    struct in6_addr address;
    if (inet_pton(AF_INET, bare, &address) == 1)
        *identity = identity_of_ipv4(&address);
    else if (inet_pton(AF_INET6, bare, &address) == 1)
        *identity = identity_of_ipv6(&address);
    else
        return false;
    return true;
}

static uid_t uid_of(PeerIdentity identity)
{
    uid_t uid;
    memcpy(&uid, identity.bytes, sizeof uid);
    return uid;
}

void identity_format(PeerIdentity identity, char text[static IDENTITY_TEXT_SIZE])
{
    struct in6_addr address = {0};
    memcpy(&address, identity.bytes, sizeof identity.bytes);
    int family = identity.kind == PEER_IPV4 ? AF_INET : AF_INET6;
    if (identity.kind == PEER_USER)
        text_format(text, IDENTITY_TEXT_SIZE, "uid %ju", (uintmax_t)uid_of(identity));
    else if (identity.kind == PEER_UNKNOWN ||
             !inet_ntop(family, &address, text, IDENTITY_TEXT_SIZE))
        text[0] = '\0';
    else if (identity.kind == PEER_IPV6)
        text_append(text, IDENTITY_TEXT_SIZE, "/64");
}

bool identity_is_user(PeerIdentity identity, uid_t uid)
{
    return identity.kind == PEER_USER && uid_of(identity) == uid;
}
