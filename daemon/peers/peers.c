#include "peers.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static int compare(const void *one, const void *other)
{
    return memcmp(one, other, sizeof(PeerIdentity));
}

static void free_peer(Peers *peers, Peer *peer)
{
    tdelete(peer, &peers->tree, compare);
    free(peer);
}

static bool is_in_use(const Peer *peer, int64_t now)
{
    for (StrikeKind kind = 0; kind < STRIKE_KIND_COUNT; kind++)
        if (peer->strikes[kind].expire_at > now)
            return true;
    return peer->connections > 0 || peer->jobs > 0;
}

// Checking two old peers for each new one keeps unused ones from piling up.
static void free_some_unused(Peers *peers, int64_t now)
{
    for (int i = 0; i < 2 && peers->all.first; i++) {
        Peer *peer = CONTAINER_OF(list_pop(&peers->all), Peer, in_all);
        if (is_in_use(peer, now))
            list_append(&peers->all, &peer->in_all);
        else
            free_peer(peers, peer);
    }
}

Peer *peers_find(Peers *peers, PeerIdentity identity, int64_t now)
{
    Peer **found = tfind(&identity, &peers->tree, compare);
    if (found)
        return *found;
    free_some_unused(peers, now);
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

void peer_set_seatless(Peer *peer, ListNode *session, bool is_seatless)
{
    if (is_seatless && !session->list) {
        list_append(&peer->seatless, session);
        peer->seatless_count++;
    } else if (!is_seatless && session->list) {
        list_remove(session);
        peer->seatless_count--;
    }
}

void peers_clear(Peers *peers)
{
    while (peers->all.first)
        free_peer(peers, CONTAINER_OF(list_pop(&peers->all), Peer, in_all));
}
