// How the player starts this program, and what it may do for them. Like the language, these are
// settings of the whole process. The texts are sanitized, and live as long as it does.
#pragma once

#include "text/phrase.h"

#include <stdbool.h>

// All are allowed until invocation_set says otherwise.
typedef enum {
    ALLOW_ANY_COMMAND = 1 << 0, // otherwise only the commands and flags that are marked as public
    ALLOW_DAEMON_DETAILS = 1 << 1, // to choose a daemon, and to see its address and its peers
    ALLOW_FILES = 1 << 2,          // to name and write files, and to see this machine's paths
    ALLOW_TERMINFO = 1 << 3,       // to be told to install a missing terminal description
    ALLOW_RESUME = 1 << 4,         // the saved seats outlast the program
    ALLOW_ALL = (1 << 5) - 1,
} Permission;

// `permissions` is a set of the above.
void invocation_set(const char *command, const char *piped_command, unsigned permissions);

// The command to name in a hint, such as "tictactoe", "./run" or "ssh -t play@host".
const char *invocation(void);

// The same for a command whose input or output is redirected: without the -t.
const char *invocation_piped(void);

bool invocation_allows(Permission permission);

// Prints "tictactoe: REASON" on standard error. It must be sanitized already.
void invocation_complain(const char *reason);

// The same for a reason that may quote the user. Always false, for the caller to return.
bool invocation_reject(Phrase reason);
