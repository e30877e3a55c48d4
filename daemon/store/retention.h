// Which stored games go: those left alone for --keep-games, and at --max-games the oldest finished
// ones. It works in small slices, and never deletes a game that is followed.
// A Retention borrows all that it is given.
#pragma once

#include "lobby.h"

typedef struct Retention Retention;

Retention *retention_new(struct event_base *base, const Options *options, Store *store,
                         Lobby *lobby); // or NULL
void retention_free(Retention *retention);

// Makes room for one more game, if there is none.
Refusal retention_make_room(Retention *retention);
