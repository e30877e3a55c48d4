#pragma once

#include "model/seat_poll.h"
#include "options.h"
#include "storage/record.h"

// The `history` command's output: the unfinished games, the finished rounds and the score.

// Returns the exit status.
int history_print(const Unfinished *unfinished, bool as_json);

// What `export` and `review` do before any daemon is needed. They print their own errors.

// Returns the exit status.
int record_export(const Options *options);

// Reads what is to be reviewed. Returns false if the program is done, after an error or after
// listing the games of a file, and is to exit with `*status`.
bool record_choose(const Options *options, Record *record, int *status);
