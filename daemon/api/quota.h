// The limit on the games that a peer leaves unfinished, which would otherwise fill the store.
// Each session owns a Quota, and tells it what the client does. A Quota borrows its peer.
#pragma once

#include "game.h"
#include "peers.h"

typedef struct {
    Peers *peers;
    Peer *peer;
    bool has_played; // it made or changed the game that it follows, and so answers for it
} Quota;

Refusal quota_check_new_game(const Quota *quota, int64_t now);
void quota_note_new_game(Quota *quota, int64_t now);

// For a change that the rules allow. Coming back to a finished game and playing on takes up the
// store just as a new game does.
Refusal quota_admit_change(Quota *quota, const Game *game, int64_t now);

// `game` is NULL if the client follows none, or does not leave by choice.
void quota_note_leaving(Quota *quota, const Game *game, int64_t now);

// Whoever takes a seat over also answers for it.
void quota_hand_over(Quota *from, Quota *to);
