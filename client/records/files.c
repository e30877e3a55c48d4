#include "records/files.h"

#include "paths.h"
#include "system.h"
#include "text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *file_open_ordinary(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
    return S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
}

bool file_read_line(FILE *file, char *line, int size)
{
    for (int length = 0, byte; (byte = getc(file)) != EOF;) {
        if (length < size)
            line[length++] = (char)(byte == '\n' ? '\0' : byte);
        if (byte == '\n' && length < size)
            return true;
        if (byte == '\n' || byte == '\0')
            length = byte == '\n' ? 0 : size; // a NUL spoils the line, as too many bytes do
    }
    return false;
}

int file_compare_names(const char *a, const char *b)
{
    return strlen(a) == strlen(b) ? strcmp(a, b) : strlen(a) < strlen(b) ? -1 : 1;
}

int directory_lock(const char *path, int how)
{
    int lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0 || flock(lock, how) == 0)
        return lock;
    close(lock);
    return -1;
}

// Returns how many files there are, and names the oldest.
static size_t find_oldest(DIR *directory, char oldest[static NAME_MAX + 1])
{
    size_t count = 0;
    double oldest_time = 0;
    rewinddir(directory);
    for (const struct dirent *entry; (entry = readdir(directory));) {
        struct stat status;
        if (fstatat(dirfd(directory), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
            S_ISDIR(status.st_mode))
            continue;
        double time = (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9;
        if (count++ > 0 && (time > oldest_time ||
                            (time == oldest_time && file_compare_names(entry->d_name, oldest) > 0)))
            continue;
        oldest_time = time;
        text_format(oldest, NAME_MAX + 1, "%s", entry->d_name);
    }
    return count;
}

bool directory_trim(const char *directory, size_t keep)
{
    DIR *files = opendir(directory);
    if (!files)
        return errno == ENOENT;
    bool is_removed = true;
    for (char oldest[NAME_MAX + 1]; is_removed && find_oldest(files, oldest) > keep;)
        is_removed = unlinkat(dirfd(files), oldest, 0) == 0 || errno == ENOENT;
    closedir(files);
    return is_removed;
}

static void discard(const AtomicFile *atomic)
{
    int cause = errno;
    unlink(atomic->partial);
    errno = cause;
}

bool atomic_file_begin(AtomicFile *atomic, const char *directory, const char *name)
{
    if (!path_join(atomic->path, directory, name) ||
        !path_join(atomic->partial, directory, ".partial-XXXXXX") ||
        !path_make_directory(directory))
        return false;
    int descriptor = mkostemp(atomic->partial, O_CLOEXEC);
    if (descriptor < 0)
        return false;
    atomic->file = fdopen(descriptor, "w");
    if (atomic->file)
        return true;
    close(descriptor);
    discard(atomic);
    return false;
}

bool atomic_file_finish(AtomicFile *atomic, Syncing syncing)
{
    FILE *file = atomic->file;
    bool written =
        fflush(file) == 0 && !ferror(file) && (syncing == WITHOUT_SYNC || fsync(fileno(file)) == 0);
    if (fclose(file) == 0 && written && rename(atomic->partial, atomic->path) == 0)
        return true;
    discard(atomic);
    return false;
}
