// Does what a typed line says, or tells why it cannot be done.
#pragma once

#include "line/line_state.h"

void obey_line(LineMode *mode, const char *line);
