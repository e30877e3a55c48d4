#include "peers.h"

#include "clock.h"
#include "list.h"

#include <netinet/in.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

typedef struct {
    int family;
    uint8_t bytes[8];
} Identity;

struct Peer {
    Identity identity; // first, so that a Peer is its own key in the tree
    uint64_t connections;
    int64_t forgiven_at; // when nothing is held against it any more
    int64_t last_new_game;
    ListNode in_absent;
};

struct Peers {
    uint64_t limit;
    void *tree;
    List absent; // with no connection, but not yet forgiven
};

static int compare(const void *one, const void *other)
{
    return memcmp(one, other, sizeof(Identity));
}

static Identity identity_of(int family, const void *bytes, size_t size)
{
    Identity identity = {.family = family};
    memcpy(identity.bytes, bytes, size);
    return identity;
}

// Those that cannot be told count as one peer.
static Identity identify(int socket)
{
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } peer = {0};
    socklen_t size = sizeof peer;
    if (getpeername(socket, &peer.any, &size) != 0)
        return (Identity){0};
    if (peer.any.sa_family == AF_INET)
        return identity_of(AF_INET, &peer.v4.sin_addr, 4);
    if (peer.any.sa_family == AF_INET6 && IN6_IS_ADDR_V4MAPPED(&peer.v6.sin6_addr))
        return identity_of(AF_INET, &peer.v6.sin6_addr.s6_addr[12], 4);
    if (peer.any.sa_family == AF_INET6)
        return identity_of(AF_INET6, &peer.v6.sin6_addr, 8);

    struct ucred user;
    size = sizeof user;
    if (getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &user, &size) != 0)
        return (Identity){0};
    return identity_of(AF_UNIX, &user.uid, sizeof user.uid);
}

Peers *peers_new(uint64_t limit)
{
    Peers *peers = calloc(1, sizeof *peers);
    if (peers)
        peers->limit = limit;
    return peers;
}

void peers_free(Peers *peers)
{
    if (peers)
        tdestroy(peers->tree, free);
    free(peers);
}

Peer *peers_identify(Peers *peers, int socket)
{
    Identity identity = identify(socket);
    Peer **found = tfind(&identity, &peers->tree, compare);
    if (found)
        return *found;
    Peer *peer = malloc(sizeof *peer);
    if (!peer)
        return NULL;
    *peer = (Peer){.identity = identity};
    if (!tsearch(peer, &peers->tree, compare)) {
        free(peer);
        return NULL;
    }
    return peer;
}

bool peers_admit(Peers *peers, Peer *peer)
{
    if (peers->limit > 0 && peer->connections >= peers->limit)
        return false;
    peer->connections++;
    list_remove(&peer->in_absent);
    return true;
}

static void forget(Peers *peers, Peer *peer)
{
    list_remove(&peer->in_absent);
    tdelete(peer, &peers->tree, compare);
    free(peer);
}

void peers_release(Peers *peers, Peer *peer, int64_t now)
{
    if (--peer->connections > 0)
        return;
    if (peers->limit == 0 || peer->forgiven_at <= now)
        forget(peers, peer);
    else
        list_append(&peers->absent, &peer->in_absent);
    while ((peer = CONTAINER_OF(peers->absent.first, Peer, in_absent)) && peer->forgiven_at <= now)
        forget(peers, peer);
}

void peer_note_abandoned_game(Peer *peer, int64_t now)
{
    peer->forgiven_at = (peer->forgiven_at > now ? peer->forgiven_at : now) + SECOND_MS;
}

void peer_note_new_game(Peer *peer, int64_t now)
{
    peer->last_new_game = now;
}

bool peers_allow_new_game(const Peers *peers, const Peer *peer, int64_t now)
{
    uint64_t abandoned = (uint64_t)clock_seconds_rounded_up(peer->forgiven_at - now);
    return peers->limit == 0 || abandoned < peers->limit || now - peer->last_new_game >= SECOND_MS;
}
