#include "peers.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static int compare(const void *one, const void *other)
{
    return memcmp(one, other, sizeof(PeerIdentity));
}

static void forget(Peers *peers, Peer *peer)
{
    tdelete(peer, &peers->tree, compare);
    free(peer);
}

static bool is_worth_keeping(const Peer *peer, int64_t now)
{
    for (StrikeKind kind = 0; kind < STRIKE_KIND_COUNT; kind++)
        if (peer->strikes[kind].forgiven_at > now)
            return true;
    return peer->connections > 0 || peer->jobs > 0;
}

// Looking at two old peers for each new one keeps the forgettable ones from piling up.
static void forget_some(Peers *peers, int64_t now)
{
    for (int i = 0; i < 2 && peers->all.first; i++) {
        Peer *peer = CONTAINER_OF(list_pop(&peers->all), Peer, in_all);
        if (is_worth_keeping(peer, now))
            list_append(&peers->all, &peer->in_all);
        else
            forget(peers, peer);
    }
}

Peer *peers_find(Peers *peers, PeerIdentity identity, int64_t now)
{
    Peer **found = tfind(&identity, &peers->tree, compare);
    if (found)
        return *found;
    forget_some(peers, now);
    Peer *peer = calloc(1, sizeof *peer);
    if (!peer)
        return NULL;
    peer->identity = identity;
    if (!tsearch(peer, &peers->tree, compare)) {
        free(peer);
        return NULL;
    }
    list_append(&peers->all, &peer->in_all);
    return peer;
}

void peers_clear(Peers *peers)
{
    while (peers->all.first)
        forget(peers, CONTAINER_OF(list_pop(&peers->all), Peer, in_all));
}
