// The limits on one peer: a uid, an IPv4 address or an IPv6 /64.
// Peers owns every Peer. One stays valid from peers_admit until the matching peers_release.
#pragma once

#include "refusal.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Peers Peers;
typedef struct Peer Peer;

Peers *peers_new(uint64_t limit); // 0: no limit. NULL when out of memory
void peers_free(Peers *peers);

// Counts a connection for whoever is at the other end of `socket`.
Refusal peers_admit(Peers *peers, int socket, Peer **peer);
void peers_release(Peers *peers, Peer *peer);

// Each game left unfinished is held against a peer, and one is forgiven every second.
// With the limit's worth of them, it gets one new game a second.
void peer_note_abandoned_game(Peer *peer);
void peer_note_new_game(Peer *peer);
Refusal peers_check_new_game(const Peers *peers, const Peer *peer);
