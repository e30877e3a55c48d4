// What a visit takes from its environment. The rest is thrown away, since a variable can make the
// libraries open a file of its choosing.
#pragma once

#include "address.h"
#include "text/phrase.h"

#include <stdint.h>

enum { PEER_TEXT_SIZE = 64 };

// A plain value. Its texts are as they came, and not yet harmless.
typedef struct {
    char peer[PEER_TEXT_SIZE]; // the visitor's IP address; empty if sshd gave none
    Phrase destination;        // for ssh, as in "play@192.0.2.7 -p 2222"
    Phrase daemon;             // the operator's choice, or the system's socket
    Phrase idle_seconds;       // the operator's choice, or the default
} SshEnv;

SshEnv ssh_env_read(void);

// Leaves only the variables that describe the visitor's terminal and language, and only where they
// hold a plain name. False when out of memory.
bool ssh_env_clear(void);
