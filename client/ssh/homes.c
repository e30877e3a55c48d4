#include "ssh/homes.h"

#include "paths.h"
#include "records/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define KEY_PREFIX "key-"
#define TEMPORARY_PREFIX "guest-"

enum {
    MAX_REMEMBERED = 4000,
    MAX_TEMPORARY = 1000,
    DAY_SECONDS = 24 * 60 * 60,
    EXPIRY_SECONDS = 90 * DAY_SECONDS,
    // Keys cost nothing to make, so a flood of new ones must not push out those who play.
    MIN_EVICTION_SECONDS = 7 * DAY_SECONDS,
    HOME_DEPTH = 4,
};

// The homes that remain after a sweep.
typedef struct {
    int remembered;
    int temporary;
    time_t longest_absence;
    char longest_absent[PATH_MAX];
} SweepResult;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static bool remove_tree(const char *path)
{
    return nftw(path, remove_entry, HOME_DEPTH, FTW_DEPTH | FTW_PHYS) == 0;
}

static bool remove_unless_in_use(const char *path)
{
    int lock = directory_lock(path, LOCK_EX | LOCK_NB);
    if (lock < 0)
        return false;
    bool removed = remove_tree(path);
    close(lock);
    return removed;
}

static void sweep_home(const char *path, const char *name, SweepResult *found)
{
    struct stat status;
    if (fnmatch(TEMPORARY_PREFIX "*", name, 0) == 0 && !remove_unless_in_use(path))
        found->temporary++;
    if (fnmatch(KEY_PREFIX "*", name, 0) != 0 || lstat(path, &status) != 0)
        return;
    time_t absence = time(NULL) - status.st_mtime;
    if (absence > EXPIRY_SECONDS && remove_unless_in_use(path))
        return;
    found->remembered++;
    if (absence > found->longest_absence) {
        found->longest_absence = absence;
        text_format(found->longest_absent, sizeof found->longest_absent, "%s", path);
    }
}

// Removes visitors not seen for long, and temporary homes whose visit was killed.
static bool sweep(const char *directory, SweepResult *found)
{
    *found = (SweepResult){0};
    DIR *homes = opendir(directory);
    if (!homes)
        return false;
    for (const struct dirent *entry; (entry = readdir(homes));) {
        char path[PATH_MAX];
        if (path_join(path, directory, entry->d_name))
            sweep_home(path, entry->d_name, found);
    }
    closedir(homes);
    return true;
}

static bool evict_if_full(const SweepResult *found)
{
    return found->remembered < MAX_REMEMBERED || (found->longest_absence > MIN_EVICTION_SECONDS &&
                                                  remove_unless_in_use(found->longest_absent));
}

bool home_locate(Home *home, const char *directory, const char *visitor)
{
    char name[sizeof KEY_PREFIX + 2 * (size_t)VISITOR_MAX_SIZE] = KEY_PREFIX;
    for (; *visitor; visitor++)
        text_append(name, sizeof name, "%02x", (unsigned char)*visitor);
    return path_join(home->path, directory, name);
}

static bool make_temporary(Home *home, const char *directory, const SweepResult *found)
{
    home->is_temporary = true;
    if (found->temporary >= MAX_TEMPORARY) {
        errno = EUSERS;
        return false;
    }
    return path_join(home->path, directory, TEMPORARY_PREFIX "XXXXXX") && mkdtemp(home->path);
}

static bool find_or_make(Home *home, const char *directory, const char *visitor)
{
    if (visitor && !home_locate(home, directory, visitor))
        return false;
    bool is_known = visitor && utimensat(AT_FDCWD, home->path, NULL, 0) == 0; // before the sweep
    SweepResult found;
    if (!sweep(directory, &found))
        return false;
    if (is_known)
        return true;
    return visitor && evict_if_full(&found) ? mkdir(home->path, S_IRWXU) == 0
                                            : make_temporary(home, directory, &found);
}

// Homes come and go only under the lock of their directory, so none is swept before it is locked.
bool home_enter(Home *home, const char *directory, const char *visitor)
{
    *home = (Home){.lock = -1};
    int parent_lock = path_make_directory(directory) ? directory_lock(directory, LOCK_EX) : -1;
    if (parent_lock < 0)
        return false;
    if (find_or_make(home, directory, visitor))
        home->lock = directory_lock(home->path, LOCK_SH);
    int cause = errno;
    close(parent_lock);
    errno = cause;
    return home->lock >= 0;
}

// What fails here is left to a later sweep.
void home_leave(Home *home, const char *directory)
{
    int parent_lock = directory_lock(directory, LOCK_EX);
    (void)futimens(home->lock, NULL);
    if (home->is_temporary)
        (void)remove_tree(home->path);
    else if (parent_lock >= 0 && flock(home->lock, LOCK_EX | LOCK_NB) == 0)
        (void)rmdir(home->path);
    close(home->lock);
    if (parent_lock >= 0)
        close(parent_lock);
}

bool home_read_setting(const Home *home, const char *key, char value[static SETTING_SIZE])
{
    char path[PATH_MAX];
    FILE *file = path_join(path, home->path, key) ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    bool is_read = file_read_line(file, value, SETTING_SIZE);
    fclose(file);
    return is_read;
}

bool home_write_setting(const Home *home, const char *key, const char *value)
{
    AtomicFile atomic;
    if (!atomic_file_begin(&atomic, home->path, key))
        return false;
    fprintf(atomic.file, "%s\n", value);
    return atomic_file_finish(&atomic, WITHOUT_SYNC);
}
