// What the user's files have in common. A function that fails leaves the cause in errno.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

// For reading. NULL for anything but an ordinary file: a FIFO would block.
FILE *file_open_ordinary(const char *path);

// The next whole line, without its end. One too long, cut short or with a NUL is passed over.
bool file_read_line(FILE *file, char *line, int size);

// Like strcmp, but a longer name has a higher number, and so comes later.
int file_compare_names(const char *a, const char *b);

// Returns a descriptor that holds the lock, or -1. `how` is as for flock.
int directory_lock(const char *path, int how);

// Deletes the oldest files until `keep` are left.
bool directory_trim(const char *directory, size_t keep);

// Is written beside its place and then renamed, so that a reader sees the old file or all of the
// new one. A failure leaves no file behind.
typedef struct {
    FILE *file; // to write to; atomic_file_finish notices any failure
    char path[PATH_MAX];
    char partial[PATH_MAX];
} AtomicFile;

typedef enum { WITHOUT_SYNC, WITH_SYNC } Syncing;

// Makes the directory if need be. After a success, the caller must finish it.
bool atomic_file_begin(AtomicFile *atomic, const char *directory, const char *name);
bool atomic_file_finish(AtomicFile *atomic, Syncing syncing);
