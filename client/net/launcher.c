#include "net/launcher.h"

#include "clock.h"
#include "paths.h"
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define DAEMON_NAME "tictactoed"
#define LOG_NAME "daemon.log"

// A daemon also exits when another client's is quicker, or when the last has not quite gone. So one
// failure proves nothing.
enum { MAX_TRIES = 4, TRY_INTERVAL_MS = 1000 };

// These would make the daemon act as a system service.
static const char *const SERVICE_VARIABLES[] = {"STATE_DIRECTORY", "NOTIFY_SOCKET", "LISTEN_FDS",
                                                "JOURNAL_STREAM"};

static bool hold_nothing_but_log(posix_spawn_file_actions_t *files, int log)
{
    return posix_spawn_file_actions_adddup2(files, log, STDOUT_FILENO) == 0 &&
           posix_spawn_file_actions_adddup2(files, log, STDERR_FILENO) == 0 &&
           posix_spawn_file_actions_addopen(files, STDIN_FILENO, "/dev/null", O_RDONLY, 0) == 0 &&
           posix_spawn_file_actions_addchdir_np(files, "/") == 0;
}

// Returns 0 or an errno.
static int spawn(pid_t *daemon, int log)
{
    char beside[PATH_MAX];
    bool is_beside = path_beside_program(beside, DAEMON_NAME) && access(beside, X_OK) == 0;
    char *arguments[] = {is_beside ? beside : DAEMON_NAME, "--exit-when-idle", "60", NULL};
    for (size_t i = 0; i < COUNT_OF(SERVICE_VARIABLES); i++)
        unsetenv(SERVICE_VARIABLES[i]);
    // A daemon that held on to an inherited pipe would keep that pipe's reader waiting.
    system_close_all_on_exec();

    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    int error = posix_spawn_file_actions_init(&files);
    if (error != 0)
        return error;
    error = posix_spawnattr_init(&attributes);
    if (error == 0) {
        bool prepared = hold_nothing_but_log(&files, log) &&
                        posix_spawnattr_setflags(&attributes, SYSTEM_SPAWN_DETACHED) == 0;
        error = prepared
                    ? posix_spawnp(daemon, arguments[0], &files, &attributes, arguments, environ)
                    : ENOMEM;
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&files);
    return error;
}

static bool start(Launcher *launcher, Phrase *fault)
{
    char directory[PATH_MAX] = "";
    char path[PATH_MAX];
    int log = -1;
    if (path_of_own_state(directory) && path_make_directory(directory) &&
        path_join(path, directory, LOG_NAME))
        log = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (log < 0) {
        *fault = phrase(_("Cannot start your own daemon in %s: %s. Set XDG_STATE_HOME to a "
                          "directory that you can write to."),
                        directory, strerror(errno));
        return false;
    }
    int error = spawn(&launcher->daemon, log);
    close(log);
    if (error != 0)
        *fault = phrase(_("Cannot start tictactoed: %s. Install it, or name a daemon with "
                          "--connect."),
                        strerror(error));
    return error == 0;
}

static Phrase explain_from_log(void)
{
    char path[PATH_MAX] = LOG_NAME;
    Phrase last = {""};
    FILE *log = path_in_own_state(path, LOG_NAME) ? fopen(path, "re") : NULL;
    if (log) {
        for (Phrase line; fgets(line.text, sizeof line.text, log);)
            last = line;
        fclose(log);
    }
    last.text[strcspn(last.text, "\n")] = '\0';
    return phrase(_("Your own daemon does not start. Its log, %s, ends: %s"), path, last.text);
}

bool launcher_try(Launcher *launcher, Phrase *fault)
{
    bool running = launcher->daemon != 0 && waitpid(launcher->daemon, NULL, WNOHANG) == 0;
    if (running || clock_ms() < launcher->next_try_ms)
        return true;
    if (launcher->tries == MAX_TRIES) {
        *fault = explain_from_log();
        return false;
    }
    launcher->tries++;
    launcher->next_try_ms = clock_ms() + TRY_INTERVAL_MS;
    return start(launcher, fault);
}
