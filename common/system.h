// What Linux, macOS and FreeBSD each do in their own way. False leaves the cause in errno.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

// The user at the other end of a connected Unix socket.
bool system_peer_user(int socket, uid_t *user);

// The running program's file, with no symbolic link in its path.
bool system_program_path(char path[static PATH_MAX]);

// How many cores this process may use; less than 1 if that is not known.
int system_core_count(void);
