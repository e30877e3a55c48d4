// What followers hear without asking, once the turn's commit is over. Nothing here owns anything.
#pragma once

#include "service.h"

// After a failed commit: dismisses those who follow a game whose change was lost, or were about to
// be shown one. Nobody else notices.
void updates_retract(Service *service);

// Puts each follower that has not seen its game's newest version in line for an update.
void updates_announce(Service *service);

// Sends the Session `owner` its game as it is now. For the connection's `update` handler.
void updates_send(void *owner);

// The frame for the room's watchers, packed only if `update` is out of date. NULL if out of memory.
const FrameQueue *updates_for_watchers(SharedUpdate *update, const Room *room,
                                       const GameTime *time);
