#include "open_to_visitors.h"

#include "text.h"

#include <string.h>

// Nothing here may choose or start a daemon, name a file, or need an operator. Of review's
// arguments, options.c refuses all but a number and "-".
static const char *const OPEN[] = {
    "play",    "host",    "join",    "watch",     "resume",  "together",  "list",       "status",
    "history", "review",  "export",  "--first",   "--level", "--board",   "--in-a-row", "--opening",
    "--seed",  "--name",  "--clock", "--private", "--exact", "--game",    "--flip",     "--no-bell",
    "--json",  "--brief", "--plain", "--ascii",   "--help",  "--version",
};

bool is_open_to_visitors(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(OPEN); i++)
        if (strcmp(OPEN[i], name) == 0)
            return true;
    return false;
}
