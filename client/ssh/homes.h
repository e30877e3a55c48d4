// Where visitors' files are: a directory each, under visitors/ in the account's own state.
//
//   key-HEX       of a visitor who is remembered: VISITOR's bytes, in hexadecimal
//   guest-XXXXXX  of one who is not, for as long as the visit lasts
//
// A directory's modification time says when its visitor was last seen. Each visit holds a shared
// lock on it, from home_enter to home_leave, and one that is locked is never removed.
#pragma once

#include <limits.h>
#include <stdbool.h>

enum { VISITOR_MAX_SIZE = 120 }; // its name must fit NAME_MAX

typedef struct {
    char path[PATH_MAX];
    int lock;
    bool is_temporary;
} Home;

// Finds the directory of all homes. False leaves the cause in errno.
bool homes_locate(char directory[static PATH_MAX]);

// Opens or makes the visitor's home, and removes those that are due. It is a temporary one if
// `visitor` is NULL, or if there is no room to remember one more. False leaves the cause in errno,
// which is EUSERS if there is no room for that either.
bool home_enter(Home *home, const char *directory, const char *visitor);

// Removes a home that is temporary or empty.
void home_leave(Home *home, const char *directory);
