// Writes a file beside its place and then renames it, so that a reader sees the old one or all of
// the new one. Functions that return false leave the cause in errno, and no file behind.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *file; // to write to; atomic_file_finish notices any failure
    char path[PATH_MAX];
    char partial[PATH_MAX];
} AtomicFile;

typedef enum { WITHOUT_SYNC, WITH_SYNC } Syncing;

// Makes the directory if need be. After a success, the caller must finish it.
bool atomic_file_begin(AtomicFile *atomic, const char *directory, const char *name);
bool atomic_file_finish(AtomicFile *atomic, Syncing syncing);
