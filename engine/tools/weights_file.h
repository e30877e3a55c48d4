// Writes the source of weights.c. No state.
#pragma once

#include "weights.h"

// Replaces the file at `path` whole, or leaves it as it was and returns false with errno set.
bool weights_file_write(const char *path, const Row weights[ROW_COUNT]);
