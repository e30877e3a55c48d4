#include "peers.h"

#include "clock.h"

#include <netinet/in.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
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
    TAILQ_ENTRY(Peer) in_absent;
};

struct Peers {
    uint64_t limit;
    void *tree;
    TAILQ_HEAD(, Peer) absent; // with no connection, but not yet forgiven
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
    if (peers) {
        peers->limit = limit;
        TAILQ_INIT(&peers->absent);
    }
    return peers;
}

void peers_free(Peers *peers)
{
    if (peers)
        tdestroy(peers->tree, free);
    free(peers);
}

static Peer *find_or_add(Peers *peers, Identity identity)
{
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
    TAILQ_INSERT_TAIL(&peers->absent, peer, in_absent);
    return peer;
}

Refusal peers_admit(Peers *peers, int socket, Peer **peer)
{
    Peer *found = find_or_add(peers, identify(socket));
    if (!found)
        return REFUSE_OUT_OF_MEMORY;
    if (peers->limit > 0 && found->connections >= peers->limit)
        return REFUSE(BUSY, "too many connections from this user or host (--max-per-peer)");
    if (found->connections++ == 0)
        TAILQ_REMOVE(&peers->absent, found, in_absent);
    *peer = found;
    return GRANTED;
}

static void forget_the_forgiven(Peers *peers)
{
    int64_t now = clock_ms();
    for (Peer *next = TAILQ_FIRST(&peers->absent); next && next->forgiven_at <= now;) {
        Peer *peer = next;
        next = TAILQ_NEXT(peer, in_absent);
        TAILQ_REMOVE(&peers->absent, peer, in_absent);
        tdelete(peer, &peers->tree, compare);
        free(peer);
    }
}

void peers_release(Peers *peers, Peer *peer)
{
    if (--peer->connections > 0)
        return;
    // With nothing against it, it need not queue behind those that are being remembered.
    if (peers->limit == 0 || peer->forgiven_at <= clock_ms()) {
        peer->forgiven_at = 0;
        TAILQ_INSERT_HEAD(&peers->absent, peer, in_absent);
    } else {
        TAILQ_INSERT_TAIL(&peers->absent, peer, in_absent);
    }
    forget_the_forgiven(peers);
}

void peer_note_abandoned_game(Peer *peer)
{
    int64_t now = clock_ms();
    peer->forgiven_at = (peer->forgiven_at > now ? peer->forgiven_at : now) + SECOND_MS;
}

void peer_note_new_game(Peer *peer)
{
    peer->last_new_game = clock_ms();
}

Refusal peers_check_new_game(const Peers *peers, const Peer *peer)
{
    int64_t now = clock_ms();
    uint64_t abandoned = (uint64_t)clock_seconds_rounded_up(peer->forgiven_at - now);
    if (peers->limit > 0 && abandoned >= peers->limit && now - peer->last_new_game < SECOND_MS)
        return REFUSE(BUSY, "too many games left unfinished: one a second (--max-per-peer)");
    return GRANTED;
}
