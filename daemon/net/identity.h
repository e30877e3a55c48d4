// Who is at the other end of a socket. Plain values that own nothing.
#pragma once

#include "peers.h"

// Those that cannot be told apart count as one peer.
PeerIdentity identity_of_socket(int socket);
