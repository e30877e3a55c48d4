// What a command that only prints needs to ask the daemon: a link, and a loop that runs until the
// command has its answer. It prints the link's troubles on standard error.
#pragma once

#include "net/link.h"
#include "options.h"

struct event_base;

typedef struct {
    const Options *options;
    struct event_base *base;
    Link *link;
    bool is_finished;
    int status;
} Query;

// It must not move afterwards. False, and it has said why, if there is no link.
bool query_open(Query *query, const Options *options, struct event_base *base);

// Runs the loop until query_finish or a failure, frees the link, and returns the exit status.
int query_run(Query *query);

void query_finish(Query *query, int status);
void query_fail(void *query, const char *reason); // prints it, and finishes; also a link's handler
