// The commands that only print, and the choice of a record. They print their own errors, and an int
// that they return is the exit status.
#pragma once

#include "options.h"
#include "records/record.h"

struct event_base;

// `history`: the unfinished games, the finished rounds and the results.
int history_run(const Options *options, struct event_base *base);

// `list`, `status` and `remove`, as text or as JSON. docs/operating.md names the keys.
int report_run(const Options *options, struct event_base *base);

// `review`, `analyze` and `practice` with --json. docs/review.md gives the keys.
int study_print_json(const Options *options, struct event_base *base);

int record_export(const Options *options);

// Reads the game that the command line names: a saved round, a file, standard input, or moves
// given as the argument. Returns false if the program is to exit with `*status`, after an error or
// after listing the games of a file. It sets the options' `record`, and `problems` for the caller
// to free.
bool record_choose(Options *options, Record *record, int *status);
