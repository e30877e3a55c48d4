// The game that the model follows: what the player does in it, and what the daemon says of it. It
// writes `game`, `pending_cell`, `countdowns` and `wants_attention` in the view, and nothing else
// does.
//
// It borrows the things it points to, and owns its timer from play_open to play_close. The
// functions that return a bool take something from the daemon, and return false if that makes no
// sense.
#pragma once

#include "model/analysing.h"

typedef struct {
    ModelView *view;
    InFlight *requests;
    EventQueue *events;
    Analysing analysing;

    bool daemon_is_old;  // it names no store, and never sets `can_undo`
    bool wants_rematch;  // the daemon forgets this when the link drops, so it is kept here
    int64_t heard_at_ms; // of the game, on the monotonic clock
    struct event *tick;
} Play;

bool play_open(Play *play, struct event_base *base); // false when out of memory
void play_close(Play *play);
void play_halt(Play *play); // stops the countdowns, and so their events

// Takes the reply that entered the game, or returned to it on a new connection.
bool play_take_game(Play *play, const WireResponse *reply);
bool play_take_update(Play *play, const WireGame *wire);

// Shows a round that is no game in its place, and starts the review.
void play_show_record(Play *play, const Snapshot *record);

Availability play_check(const Play *play, Verb verb);

// A change to the game goes in SLOT_ACTION, which must be free, and a hint or a review in
// SLOT_ANALYSIS. `cell` is for VERB_MOVE.
void play_do(Play *play, Verb verb, int cell);
bool play_take_outcome(Play *play, const SentRequest *sent, const WireResponse *reply);

// Withdraws a hosted game that nobody has joined, and blocks for a moment to hear the answer. False
// if there is no such game, or someone has just joined it.
bool play_withdraw(Play *play);

// Empties its part of the view, and forgets its requests.
void play_reset(Play *play);
