// What a peer may not do too often, because it costs others: leaving games unfinished, which fills
// the store; walking out of games that it has joined, which ends their hosts' wait for nothing; and
// guessing at the codes of private games.
// Each session owns a Quota, and tells it what the client does. A Quota borrows its peer.
#pragma once

#include "live_games.h"
#include "peers.h"

typedef struct {
    Peer *peer;
    Owner owner;     // whose games the peer's count as
    int64_t limit;   // --max-per-peer; 0 lifts the first two limits
    bool has_played; // it made or changed the game that it follows, and so answers for it
} Quota;

// `salt` is a store's own, so no two peers share an owner everywhere.
void quota_set_peer(Quota *quota, Peer *peer, uint64_t salt);

Refusal quota_check_new_game(const Quota *quota, int64_t now);
void quota_note_new_game(Quota *quota, int64_t now);

// For what the rules allow. Coming back to a finished game and playing on takes up the store just
// as a new game does.
Refusal quota_admit_change(Quota *quota, const Game *game, int64_t now);
Refusal quota_admit_join(Quota *quota, int64_t now);

// While it is slowed down even the right code is refused, or the guessing could go on.
Refusal quota_check_code(const Quota *quota, int64_t now);
void quota_note_wrong_code(Quota *quota, int64_t now);

// Call each just before it happens.
void quota_note_leaving(Quota *quota, const Follower *follower, int64_t now);
void quota_note_resigning(Quota *quota, const Follower *follower, int64_t now);
void quota_note_return(Quota *quota, Room *room, Seat seat);

// For a client that is about to be thrown out: nothing is held against it for that.
void quota_excuse(Quota *quota);

// Call it just before `to` takes the seat of `holder`, whose quota is `from`.
void quota_hand_over(Quota *from, const Follower *holder, Quota *to, int64_t now);
