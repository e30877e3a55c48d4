// The directory that holds the games, and the lock that keeps a second daemon out of it.
#pragma once

#include "options.h"

#include <limits.h>

typedef struct {
    int lock; // a descriptor that the StateDir owns, or -1
    char database[PATH_MAX];
} StateDir;

// Makes the directory if need be, and locks it. Logs why and returns false on failure.
bool state_dir_open(StateDir *state, const Options *options);
void state_dir_close(StateDir *state);
