// Flags that the command has no use for. They are no error, so that a script keeps working.
#pragma once

#include "flags.h"
#include "text/phrase.h"

// A line for each such flag in `argv`, which flags_parse has accepted, or nothing.
Phrase unused_flags_warning(const Flag *flags, char **argv, const char *command);
