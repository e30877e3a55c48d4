// Preloaded into a daemon, this gives it a faulty disk. Files in its home directory control it:
//
//   fail-sync   The next sync of the database that has something to write fails, and removes this
//               file. What was written since the last sync is undone, as Linux may do.
//   fail-log    The next sync of the log fails, and removes this file.
//   synced-log  If this file exists, each sync of the log makes it as long as the log.
//   capacity    As long as this file is, the database and its log may be together.
//   hold        A background checkpoint waits before it starts.
//
// It aborts if a background checkpoint starts while a commit could start the log over.
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// The log's index, from SQLite's "WAL-mode File Format".
enum { INDEX_BLOCK_SIZE = 32768, LAST_FRAME_WORD = 4, BACKFILL_WORD = 24 };

typedef struct Overwritten {
    struct Overwritten *earlier;
    off_t offset;
    size_t size;
    char bytes[];
} Overwritten;

static Overwritten *unsynced; // one thread at a time writes the database

static const char *at_home(const char *name, char path[static PATH_MAX])
{
    (void)snprintf(path, PATH_MAX, "%s/%s", getenv("HOME"), name);
    return path;
}

// -1 if there is no such file.
static off_t size_of(const char *name)
{
    char path[PATH_MAX];
    struct stat file;
    return stat(at_home(name, path), &file) == 0 ? file.st_size : -1;
}

static bool is_file(int descriptor, const char *name)
{
    char path[PATH_MAX];
    struct stat file;
    struct stat named;
    return fstat(descriptor, &file) == 0 && stat(at_home(name, path), &named) == 0 &&
           file.st_ino == named.st_ino;
}

static bool can_grow_to(int descriptor, off_t size)
{
    off_t capacity = size_of("capacity");
    struct stat file;
    if (capacity < 0 || is_file(descriptor, "state/games.db-shm") ||
        fstat(descriptor, &file) != 0 || size <= file.st_size)
        return true;
    off_t used = size_of("state/games.db") + size_of("state/games.db-wal");
    return used + size - file.st_size <= capacity;
}

// The C library's headers give these parameters reserved names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int posix_fallocate64(int descriptor, off64_t offset, off64_t size)
{
    if (!can_grow_to(descriptor, offset + size))
        return ENOSPC;
    return syscall(SYS_fallocate, descriptor, 0, offset, size) == 0 ? 0 : errno;
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t size, off64_t offset)
{
    if (!can_grow_to(descriptor, offset + (off_t)size)) {
        errno = ENOSPC;
        return -1;
    }
    if (is_file(descriptor, "state/games.db")) {
        Overwritten *old = calloc(1, sizeof *old + size);
        if (!old || pread(descriptor, old->bytes, size, offset) < 0)
            abort();
        old->earlier = unsynced;
        old->offset = offset;
        old->size = size;
        unsynced = old;
    }
    return syscall(SYS_pwrite64, descriptor, bytes, size, offset);
}

static int sync_log(void)
{
    char path[PATH_MAX];
    if (unlink(at_home("fail-log", path)) == 0) {
        errno = EIO;
        return -1;
    }
    bool is_noted = truncate(at_home("synced-log", path), size_of("state/games.db-wal")) == 0;
    return is_noted || errno == ENOENT ? 0 : -1;
}

int fdatasync(int descriptor)
{
    if (is_file(descriptor, "state/games.db-wal"))
        return sync_log();
    if (!is_file(descriptor, "state/games.db"))
        return 0;
    char path[PATH_MAX];
    bool fails = unsynced && unlink(at_home("fail-sync", path)) == 0;
    for (Overwritten *old; (old = unsynced); free(old)) {
        if (fails && syscall(SYS_pwrite64, descriptor, old->bytes, old->size, old->offset) < 0)
            abort();
        unsynced = old->earlier;
    }
    errno = EIO;
    return fails ? -1 : 0;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static bool is_log_all_copied(sqlite3 *db)
{
    sqlite3_file *file = NULL;
    volatile void *index = NULL;
    if (sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, &file) != SQLITE_OK ||
        file->pMethods->xShmMap(file, 0, INDEX_BLOCK_SIZE, false, &index) != SQLITE_OK)
        abort();
    const volatile uint32_t *words = index;
    return words[BACKFILL_WORD] == words[LAST_FRAME_WORD];
}

int sqlite3_wal_checkpoint_v2(sqlite3 *db, const char *zDb, int eMode, int *pnLog, int *pnCkpt)
{
    bool is_background = gettid() != getpid();
    while (is_background && size_of("hold") >= 0)
        usleep(1000);
    int (*real)(sqlite3 *, const char *, int, int *, int *);
    *(void **)&real = dlsym(RTLD_NEXT, __func__);
    if (!real || (is_background && is_log_all_copied(db)))
        abort();
    return real(db, zDb, eMode, pnLog, pnCkpt);
}
