// Who is at the other end of a socket. Plain values that own nothing.
#pragma once

#include "peers.h"

#include <sys/types.h>

enum { IDENTITY_TEXT_SIZE = 64 };

// All sockets whose other end cannot be identified count as one peer.
PeerIdentity identity_of_socket(int socket);

// From a numeric IPv4 or IPv6 address. False if `text` is neither.
bool identity_parse(const char *text, PeerIdentity *identity);

// "uid 1000", "192.0.2.7" or "2001:db8::/64".
void identity_format(PeerIdentity identity, char text[static IDENTITY_TEXT_SIZE]);

bool identity_is_user(PeerIdentity identity, uid_t uid);
