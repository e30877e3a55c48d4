// Finds what is installed with this program, so that a build tree works like any prefix.
#pragma once

#include <limits.h>
#include <stdbool.h>

// `relative`, seen from the directory that holds the running program.
bool program_neighbour(char path[static PATH_MAX], const char *relative);
