#include "storage/atomic_file.h"

#include "paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static void discard(const Replacement *replacement)
{
    int cause = errno;
    unlink(replacement->partial);
    errno = cause;
}

bool replacement_begin(Replacement *replacement, const char *directory, const char *name)
{
    if (!path_join(replacement->path, directory, name) ||
        !path_join(replacement->partial, directory, ".partial-XXXXXX") ||
        !path_make_directory(directory))
        return false;
    int descriptor = mkostemp(replacement->partial, O_CLOEXEC);
    if (descriptor < 0)
        return false;
    replacement->file = fdopen(descriptor, "w");
    if (replacement->file)
        return true;
    close(descriptor);
    discard(replacement);
    return false;
}

bool replacement_finish(Replacement *replacement, Syncing syncing)
{
    FILE *file = replacement->file;
    bool written =
        fflush(file) == 0 && !ferror(file) && (syncing == WITHOUT_SYNC || fsync(fileno(file)) == 0);
    if (fclose(file) == 0 && written && rename(replacement->partial, replacement->path) == 0)
        return true;
    discard(replacement);
    return false;
}
