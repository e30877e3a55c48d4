#include "state_dir.h"

#include "log.h"
#include "paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A record lock rather than flock: the kernel then names its holder, with no pid file to go stale.
// It is on a file of its own, so that it does not stand in the way of a backup.
static bool take_lock(int lock, const char *directory)
{
    struct flock whole;
    do {
        whole = (struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET};
        if (fcntl(lock, F_SETLK, &whole) == 0)
            return true;
        if ((errno != EAGAIN && errno != EACCES) || fcntl(lock, F_GETLK, &whole) != 0)
            return log_failure("cannot lock the state directory %s: %s", directory,
                               strerror(errno));
    } while (whole.l_type == F_UNLCK);
    return log_failure("the state directory %s is in use by process %d; for a second daemon, use "
                       "--state-dir or --in-memory",
                       directory, (int)whole.l_pid);
}

// SQLite would take a relative path that starts with "file:" for a URI.
static bool find_directory(const Options *options, char directory[static PATH_MAX])
{
    if (options->state_dir)
        return path_make_directory(options->state_dir) && realpath(options->state_dir, directory);
    return path_of_own_state(directory) && path_make_directory(directory) &&
           chmod(directory, S_IRWXU) == 0;
}

bool state_dir_open(StateDir *state, const Options *options)
{
    char directory[PATH_MAX] = "";
    char lock_path[PATH_MAX];
    state->lock = -1;
    if (find_directory(options, directory) && path_join(lock_path, directory, "daemon.lock") &&
        path_join(state->database, directory, "games.db") &&
        faccessat(AT_FDCWD, directory, W_OK, AT_EACCESS) == 0)
        state->lock = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (state->lock < 0)
        return log_failure("cannot write to the state directory %s: %s",
                           options->state_dir ? options->state_dir : directory, strerror(errno));
    return take_lock(state->lock, directory);
}

void state_dir_close(StateDir *state)
{
    if (state->lock >= 0)
        close(state->lock);
    state->lock = -1;
}
