// Which connections the daemon keeps at --max-connections and --max-per-peer.
//
// In a full daemon a newcomer takes the place of a connection with less at stake: first of those
// without a seat, then of those that nobody is waiting for, each from the peer that has the most.
// A newcomer that finds no place at once waits in the overflow, where it can present its token.
#pragma once

#include "session.h"

// Connections beyond --max-connections: more than a listener accepts before the first is read.
enum { OVERFLOW_MAX = 64 };

// Takes over the socket, and opens a session on it if the limits allow. `context` is the Service.
void admission_accept(void *context, int socket);

// Frees the session. For the connection's `closed` handler.
void admission_on_closed(void *owner);

// Counts the session under another peer, unless that has its limit of connections.
Refusal admission_change_peer(Session *session, PeerIdentity identity);

// Finds a place for a session in the overflow, and adds the cost of that to *work. It may close
// another connection, and so a room. One that is refused stays in the overflow.
Refusal admission_find_place(Session *session, int64_t *work);
