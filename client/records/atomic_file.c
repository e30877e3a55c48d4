#include "records/atomic_file.h"

#include "paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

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
