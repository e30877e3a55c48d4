// Rate limits on what harms other players:
//   - leaving games unfinished, which fills the store;
//   - walking out: leaving or resigning a game just after joining it, while its host is there;
//   - guessing the codes of private games.
// Each session owns a Quota and tells it what the client does. The strikes are kept in the peer, so
// they outlast the connection. A Quota borrows its peer and its QuotaPolicy.
#pragma once

#include "live_games.h"
#include "peers.h"

enum { QUOTA_WALK_OUT_SLOTS = 4096 };

// What all quotas share.
typedef struct {
    StrikeRule rules[STRIKE_KIND_COUNT];
    uint64_t salt;
    // Who walked out of which game, indexed by game id, so that coming back refunds the strike even
    // if the game has left memory. A collision only loses a refund.
    uint64_t walk_outs[QUOTA_WALK_OUT_SLOTS];
} QuotaPolicy;

typedef struct {
    QuotaPolicy *policy;
    Peer *peer;
    Owner owner;     // the peer's hash, under which the store counts its games
    bool has_played; // it created or changed the game that it follows
    bool is_exempt;  // the daemon is closing the connection, so leaving costs no strike
} Quota;

// `max_per_peer` 0 lifts the first two limits. `salt` differs between stores, so that the same two
// peers do not collide everywhere.
void quota_policy_init(QuotaPolicy *policy, int64_t max_per_peer, uint64_t salt);
void quota_set_peer(Quota *quota, Peer *peer);

// Refuses if the peer has too many strikes of that kind. Too many wrong codes block the right one
// too, or the guessing could go on.
Refusal quota_try(Quota *quota, StrikeKind kind, int64_t now);
void quota_strike(Quota *quota, StrikeKind kind, int64_t now);

// Call each just before it happens; the first only for a change that the rules allow.
Refusal quota_admit_change(Quota *quota, const Room *room, Change change, int64_t now);
void quota_note_leaving(Quota *quota, const Follower *follower, int64_t now);
void quota_note_entering(Quota *quota, const Room *room, Seat seat);
