// Which connections the daemon keeps at --max-connections and --max-per-peer.
//
// In a full daemon a newcomer takes the place of a connection with less at stake: first of those
// without a seat, then of those that nobody is waiting for, each from the peer that has the most.
// A newcomer that finds no place at once waits in the overflow, where it can present its token.
#pragma once

#include "session.h"

enum { OVERFLOW_MAX = 32 }; // connections beyond --max-connections

// For a new session, before it has a connection. If granted, admission_end must follow.
Refusal admission_begin(Session *session, PeerIdentity identity);
void admission_end(Session *session);

// Counts the session under another peer, unless that has its limit of connections.
Refusal admission_change_peer(Session *session, PeerIdentity identity);

// Call it whenever the session has taken or lost a seat.
void admission_note_seat(Session *session);

// Finds a place for a session in the overflow, and adds the cost of that to *work. It may close
// another connection, and so a room. One that is refused stays in the overflow.
Refusal admission_find_place(Session *session, int64_t *work);
