// What this program may do for its user, who may be a visitor over SSH. Like the language, it is a
// setting of the whole process.
#pragma once

#include <stdbool.h>

typedef enum {
    ALLOW_ANY_COMMAND = 1 << 0, // otherwise only the commands and flags that are marked as public
    ALLOW_DAEMON_DETAILS = 1 << 1, // to choose a daemon, and to see its address and its peers
    ALLOW_FILES = 1 << 2,          // to name and write files, and to see this machine's paths
    ALLOW_TERMINFO = 1 << 3,       // to be told to install a missing terminal description
    ALLOW_RESUME = 1 << 4,         // the saved seats outlast the program
    ALLOW_ALL = (1 << 5) - 1,
} Permission;

// Until this is called with a set of the above, all are allowed.
void permissions_restrict(unsigned allowed);
bool permissions_allow(Permission permission);
