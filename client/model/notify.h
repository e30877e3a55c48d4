// What a player in another window should hear of, in a game against a person.
#pragma once

#include "game/countdowns.h"
#include "model/view.h"
#include "text/phrase.h"

// What to say if, since `before`, someone has joined, has made it the player's turn or has offered
// a rematch, or the round has ended without the player's doing. Otherwise nothing.
Phrase attention_occasion(const Snapshot *before, const Snapshot *now);

// What to say if, since `before`, the player has come close to losing by not moving.
Phrase attention_warning(const Snapshot *game, const Countdowns *before, const Countdowns *now);

// Whether an occasion that held in `before` has passed.
bool attention_has_passed(const Snapshot *before, const Snapshot *now);

// For a mode's listener: rings and sets the title as `event` asks, or puts the title back.
void attention_alert(const ModelView *view, ModelEvent event);
