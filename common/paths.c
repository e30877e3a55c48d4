#include "paths.h"

#include "system.h"
#include "text.h"

#include <errno.h>
#include <libgen.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_join(char path[static PATH_MAX], const char *directory, const char *name)
{
    if (text_format(path, PATH_MAX, "%s/%s", directory, name))
        return true;
    errno = ENAMETOOLONG;
    return false;
}

// The XDG specification says to ignore a relative path.
static const char *absolute_path_from(const char *variable)
{
    const char *path = getenv(variable);
    return path && *path == '/' ? path : NULL;
}

static bool own_directory(char path[static PATH_MAX], const char *variable, const char *in_home)
{
    const char *base = absolute_path_from(variable);
    if (base)
        return path_join(path, base, "tictactoe");

    const char *home = absolute_path_from("HOME");
    if (!home) {
        const struct passwd *user = getpwuid(getuid());
        if (!user) {
            errno = ENOENT;
            return false;
        }
        home = user->pw_dir;
    }
    return path_join(path, home, in_home);
}

bool path_of_own_state(char path[static PATH_MAX])
{
    return own_directory(path, "XDG_STATE_HOME", ".local/state/tictactoe");
}

bool path_in_own_state(char path[static PATH_MAX], const char *name)
{
    char directory[PATH_MAX];
    return path_of_own_state(directory) && path_join(path, directory, name);
}

bool path_in_own_data(char path[static PATH_MAX], const char *name)
{
    char directory[PATH_MAX];
    return own_directory(directory, "XDG_DATA_HOME", ".local/share/tictactoe") &&
           path_join(path, directory, name);
}

bool path_make_directory(const char *path)
{
    char partial[PATH_MAX];
    if (!path_join(partial, path, ""))
        return false;
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial, S_IRWXU) != 0 && errno != EEXIST)
            return false;
        *slash = '/';
    }
    return true;
}

bool path_beside_program(char path[static PATH_MAX], const char *relative)
{
    char program[PATH_MAX];
    return system_program_path(program) && path_join(path, dirname(program), relative);
}
