// The limits on one peer: a uid, an IPv4 address or an IPv6 /64.
// Peers owns every Peer. One stays valid from peers_admit until the matching peers_release.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Peers Peers;
typedef struct Peer Peer;

Peers *peers_new(uint64_t limit); // 0: no limit. NULL when out of memory
void peers_free(Peers *peers);

// Finds or adds whoever is at the other end of `socket`. NULL when out of memory.
Peer *peers_identify(Peers *peers, int socket);

// Counts a connection for the peer, unless it has its limit of them.
bool peers_admit(Peers *peers, Peer *peer);
void peers_release(Peers *peers, Peer *peer, int64_t now);

// Each game left unfinished is held against a peer, and one is forgiven every second.
// With the limit's worth of them, it gets one new game a second.
void peer_note_abandoned_game(Peer *peer, int64_t now);
void peer_note_new_game(Peer *peer, int64_t now);
bool peers_allow_new_game(const Peers *peers, const Peer *peer, int64_t now);
