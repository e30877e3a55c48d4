// The fixed list of what a visitor over SSH may ask for. A new command or flag is closed to them
// until it is added there.
#pragma once

#include <stdbool.h>

// `name` is a command, or a flag with its dashes.
bool is_open_to_visitors(const char *name);
