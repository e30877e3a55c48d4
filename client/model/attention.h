// When another person has done something that a player in another window should hear of.
#pragma once

#include "phrase.h"
#include "snapshot.h"

// What to say if, since `before`, someone has joined, has made it the player's turn or has offered
// a rematch. Otherwise nothing.
Phrase attention_occasion(const Snapshot *before, const Snapshot *now);

// Whether an occasion that held in `before` has passed.
bool attention_has_passed(const Snapshot *before, const Snapshot *now);
