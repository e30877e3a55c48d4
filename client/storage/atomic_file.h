// Writes a file beside its place and then renames it, so that a reader sees the old one or all of
// the new one. Functions that return false leave the cause in errno, and no file behind.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *file; // to write to; replacement_finish notices any failure
    char path[PATH_MAX];
    char partial[PATH_MAX];
} Replacement;

typedef enum { WITHOUT_SYNC, WITH_SYNC } Syncing;

// Makes the directory if need be. After a success, the caller must finish it.
bool replacement_begin(Replacement *replacement, const char *directory, const char *name);
bool replacement_finish(Replacement *replacement, Syncing syncing);
