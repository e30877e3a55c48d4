// Peers: the unit to which fair shares and limits apply. A peer is a local user, an IPv4 address or
// an IPv6 /64, however many connections it has.
//
// Peers owns every Peer. One stays valid while it has a connection or a job, and in any case until
// the next peers_find. A zeroed Peers is empty.
#pragma once

#include "fair_queue.h"
#include "strikes.h"

#include <stdatomic.h>

typedef struct {
    enum { PEER_UNKNOWN, PEER_USER, PEER_IPV4, PEER_IPV6 } kind;
    uint8_t bytes[8]; // the uid, or the start of the address
} PeerIdentity;

// The computer's jobs. Each class has its own queue, and a weight in computer/schedule.c.
typedef enum {
    JOB_QUICK_MOVE, // needs no search
    JOB_MOVE,
    JOB_HINT,    // also the position on an analysis board, and a move in a puzzle
    JOB_AWAITED, // a puzzle or a review's position that a player waits for; long, like the next
    JOB_AHEAD,   // the rest of a review, or the next puzzle
    JOB_CLASS_COUNT
} JobClass;

typedef enum {
    STRIKE_UNFINISHED,
    STRIKE_WALK_OUT,
    STRIKE_WRONG_CODE,
    STRIKE_KIND_COUNT
} StrikeKind;

// A peer's jobs of one class. The thread pool's lock guards `share`.
typedef struct {
    Share share;
    atomic_int open_jobs; // neither finished nor cancelled
} JobShare;

typedef struct {
    PeerIdentity identity; // first, so that a Peer is its own key in the tree
    ListNode in_all;
    List sessions; // oldest first
    uint32_t connections;
    List seatless; // those of them that have a place and no seat
    uint32_t seatless_count;
    uint32_t jobs;      // that point to it, cancelled or not
    size_t unsent_size; // what its connections have not read yet
    Share requests;
    Share updates;
    JobShare job_shares[JOB_CLASS_COUNT];
    Strikes strikes[STRIKE_KIND_COUNT];
} Peer;

typedef struct {
    void *tree;
    List all;
} Peers;

// Adds the peer if it is new. NULL when out of memory.
Peer *peers_find(Peers *peers, PeerIdentity identity, int64_t now);

// Adds one of its sessions to `seatless`, or removes it. Harmless if that is so already.
void peer_set_seatless(Peer *peer, ListNode *session, bool is_seatless);

void peers_clear(Peers *peers);
