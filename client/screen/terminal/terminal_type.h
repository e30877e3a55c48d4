// Which of terminfo's types to drive the terminal as.
#pragma once

#include <stdbool.h>

// $TERM or, where this machine does not know that, the nearest type that it does. NULL if there is
// none, or the terminal cannot move its cursor by ANSI sequences. The caller does not free it.
const char *terminal_type(void);

// Whether $TERM names a type that this machine does not know.
bool terminal_type_is_unknown(void);
