// The places that both programs must agree on. The caller owns every buffer.
// Functions that return false leave the cause in errno.
#pragma once

#include <limits.h>
#include <stdbool.h>

// $XDG_STATE_HOME/tictactoe, or the same under ~/.local/state.
bool path_of_own_state(char path[static PATH_MAX]);

// `name` in that directory.
bool path_in_own_state(char path[static PATH_MAX], const char *name);

// `name` in $XDG_DATA_HOME/tictactoe, or the same under ~/.local/share.
bool path_in_own_data(char path[static PATH_MAX], const char *name);

bool path_join(char path[static PATH_MAX], const char *directory, const char *name);

// Makes `path` and any missing parents, for this user only.
bool path_make_directory(const char *path);

// `relative`, seen from the directory that holds the running program. So an installed tree
// can be moved.
bool path_beside_program(char path[static PATH_MAX], const char *relative);
