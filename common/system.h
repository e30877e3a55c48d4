// What Linux, macOS and FreeBSD each do in their own way. False leaves the cause in errno.
#pragma once

#include <limits.h>
#include <spawn.h>
#include <stdbool.h>
#include <sys/types.h>

#ifdef __APPLE__
#define st_atim st_atimespec
#define st_mtim st_mtimespec
#endif

#ifndef __linux__
extern char **environ; // which no header declares there
#endif

// The flag of posix_spawn that keeps the terminal's signals from a child.
#ifdef POSIX_SPAWN_SETSID
#define SYSTEM_SPAWN_DETACHED POSIX_SPAWN_SETSID
#else
#define SYSTEM_SPAWN_DETACHED POSIX_SPAWN_SETPGROUP
#endif

// A UTF-8 locale that is always installed, and in which gettext follows LANGUAGE. It does not in
// one whose name starts with "C.", but glibc takes a leading slash for a path below its locales.
#ifdef __GLIBC__
#define SYSTEM_UTF8_LOCALE "/C.UTF-8"
#else
#define SYSTEM_UTF8_LOCALE "en_US.UTF-8"
#endif

// The user at the other end of a connected Unix socket.
bool system_peer_user(int socket, uid_t *user);

// The running program's file, with no symbolic link in its path.
bool system_program_path(char path[static PATH_MAX]);

// How many cores this process may use; less than 1 if that is not known.
int system_core_count(void);

// Marks every descriptor but the standard streams as close-on-exec, as far as it can.
void system_close_all_on_exec(void);
