// The one answer to "what can the player do now?". Buttons, prompts and help all come from it, by
// way of model_can and model_offers. It only decides what to offer: the daemon judges each request,
// and its refusal says why. Pure functions.
#pragma once

#include "game/countdowns.h"

typedef enum {
    VERB_MOVE,
    VERB_HINT,
    VERB_UNDO,
    VERB_RESIGN,
    VERB_CLAIM,
    VERB_REMATCH,
    VERB_REVIEW,
    VERB_LEVEL, // by model_start: it is a new game
} Verb;

typedef enum {
    AVAILABLE_NEVER, // not to this person in this game
    AVAILABLE_LATER,
    AVAILABLE_NOW,
} Availability;

// What the answer depends on.
typedef struct {
    const Snapshot *game; // PHASE_NO_GAME stands for the coming game against the computer
    const Countdowns *countdowns;
    bool daemon_is_old; // it never sets `can_undo`
} Situation;

Availability ability_check(Verb verb, Situation situation);

// Why the client refuses it without asking the daemon, or NULL. That is only where the daemon
// would answer another question than the player meant.
const char *verb_objection(Verb verb, const Snapshot *game);
