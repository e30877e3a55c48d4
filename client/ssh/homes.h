// Visitors' files: one home directory each, under visitors/ in the account's state directory.
//
//   key-HEX       a remembered visitor; HEX is the bytes of VISITOR
//   guest-XXXXXX  a temporary home, deleted when the visit ends
//
// A home holds what the client stores for any user, and one file of one line for each setting. Its
// modification time is that of the last visit. Each visit holds a shared lock on it, from
// home_enter to home_leave, and a locked home is never deleted.
#pragma once

#include "text.h"

#include <limits.h>
#include <stdbool.h>

enum {
    VISITOR_MAX_SIZE = 120,           // the directory's name must fit NAME_MAX
    SETTING_SIZE = NAME_MAX_SIZE + 2, // the longest is a name, with its newline
};

typedef struct {
    char path[PATH_MAX];
    int lock;
    bool is_temporary;
} Home;

// Sets only the path, which is enough to read settings. `visitor` is at most VISITOR_MAX_SIZE long.
bool home_locate(Home *home, const char *directory, const char *visitor);

// Opens or creates the visitor's home, and deletes expired ones. The home is temporary if `visitor`
// is NULL, or if the limit on remembered visitors is reached. False leaves the cause in errno,
// which is EUSERS if the limit on temporary homes is reached too.
bool home_enter(Home *home, const char *directory, const char *visitor);

// Unlocks the home, and deletes it if it is temporary or empty.
void home_leave(Home *home, const char *directory);

// False if the setting is missing or truncated.
bool home_read_setting(const Home *home, const char *key, char value[static SETTING_SIZE]);

// False leaves the cause in errno.
bool home_write_setting(const Home *home, const char *key, const char *value);
