// Updates: the responses that tell followers of a change, after it is committed. No state is kept.
#pragma once

#include "service.h"

// After a failed commit: closes, with STORAGE, the connections that follow a game whose change was
// lost, or were about to be shown one. Others are not affected.
void updates_retract(Service *service);

// Queues an update for each follower that has not seen its room's newest version.
void updates_schedule(Service *service);

// Sends the Session `owner` its game as it is now. For the connection's `update` handler.
void updates_send(void *owner);

// The frame for the room's watchers, packed only if `update` is out of date. NULL if out of memory.
const FrameQueue *updates_for_watchers(SharedUpdate *update, const Room *room,
                                       const GameTime *time);
